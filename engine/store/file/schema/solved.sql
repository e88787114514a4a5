-- What the solver worked out. All of it can be worked out again. Margins are seat 0's points less seat 1's.

CREATE TABLE solved_rounds (
    game_id INTEGER NOT NULL,
    round SMALLINT NOT NULL,
    margin DOUBLE NOT NULL,
    unreviewed DOUBLE NOT NULL,
    deal DOUBLE NOT NULL,
    remark VARCHAR  -- why the round could not be reviewed
);

CREATE TABLE solved_turns (
    game_id INTEGER NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    cards_left SMALLINT NOT NULL,  -- with the one turned now
    card VARCHAR NOT NULL,
    pot INTEGER NOT NULL,
    card_order DOUBLE NOT NULL,
    luck DOUBLE NOT NULL,
    chosen BOOLEAN NOT NULL,  -- whether either player had a choice
    tied BOOLEAN NOT NULL,
    tie_chance DOUBLE NOT NULL  -- if both had played best
);

CREATE TABLE solved_bids (
    game_id INTEGER NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    seat TINYINT NOT NULL,
    cards_left SMALLINT NOT NULL,
    pot INTEGER NOT NULL,
    bid SMALLINT NOT NULL,
    cost DOUBLE NOT NULL,  -- points given up against best play
    blind_cost DOUBLE NOT NULL,  -- the mean cost of the choices
    best_bid DOUBLE NOT NULL,  -- the mean of the best mix
    choices SMALLINT NOT NULL,  -- different bids in hand
    good SMALLINT NOT NULL,  -- those of them that cost nothing
    options VARCHAR NOT NULL  -- JSON: [bid, chance, cost] for each choice
);

CREATE TABLE solved_positions (
    position VARCHAR NOT NULL,
    solution VARCHAR NOT NULL  -- JSON, as "facedown solve --json" prints it
);
