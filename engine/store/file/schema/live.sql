-- Games in play. No view or export reads these tables: a game moves to `games` when it is finished or abandoned.

CREATE TABLE live_games (
    live_id INTEGER NOT NULL,
    rule_set_id INTEGER NOT NULL,
    way VARCHAR NOT NULL,  -- screen, devices or scorekeeper
    seed VARCHAR NOT NULL,  -- secret: every card and every bot's move follows from it
    session VARCHAR,
    date DATE NOT NULL,
    version INTEGER NOT NULL,  -- rises with every change, so that two changes cannot both build on one position
    steps SMALLINT NOT NULL,  -- how many steps are whole; moves of the next one are still face down
    seconds DOUBLE NOT NULL,  -- played so far, without breaks
    changed_at TIMESTAMP NOT NULL,
    closed BOOLEAN NOT NULL,
    game_id INTEGER,  -- what it was stored as; null for one abandoned before its first reveal
    rematch_of INTEGER
);

CREATE TABLE live_seats (
    live_id INTEGER NOT NULL,
    seat TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    bot VARCHAR,
    token VARCHAR  -- secret: opens this seat
);

CREATE TABLE live_moves (
    live_id INTEGER NOT NULL,
    step SMALLINT NOT NULL,
    kind VARCHAR NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    seat TINYINT NOT NULL,
    value VARCHAR,
    seconds DOUBLE
);

CREATE TABLE live_notes (
    live_id INTEGER NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    seat TINYINT,
    text VARCHAR NOT NULL
);
