-- Ids are given by the one writer that holds the file. There are no keys: they slow bulk inserts fivefold.

CREATE TABLE facedown (
    format INTEGER NOT NULL,
    facts VARCHAR  -- changes with the way in which facts are worked out
);

CREATE TABLE rule_sets (
    rule_set_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    design VARCHAR NOT NULL,
    settings VARCHAR NOT NULL  -- every key, as JSON
);

CREATE TABLE imports (
    import_id INTEGER NOT NULL,
    file VARCHAR NOT NULL,
    imported_at TIMESTAMP NOT NULL,  -- all times are UTC
    imported INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    refused INTEGER NOT NULL DEFAULT 0,
    problems VARCHAR[],
    deleted_at TIMESTAMP
);

CREATE TABLE column_meanings (
    header VARCHAR NOT NULL,  -- a sheet's header, as JSON
    columns VARCHAR NOT NULL  -- what the user said that each column means, as JSON
);

CREATE TABLE players (
    player_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    merged_into INTEGER  -- the name stays, so that later sheets with it reach the same player
);

CREATE TABLE playtests (
    playtest_id INTEGER NOT NULL,
    name VARCHAR,  -- null for a playtest known only by its date
    date DATE,
    goal VARCHAR,
    notes VARCHAR,
    next_steps VARCHAR,
    merged_into INTEGER,
    deleted_at TIMESTAMP
);

CREATE TABLE games (
    game_id INTEGER NOT NULL,
    uid VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,  -- of the game as it came in
    label VARCHAR NOT NULL,
    rule_set_id INTEGER NOT NULL,
    playtest_id INTEGER,
    import_id INTEGER,
    origin VARCHAR NOT NULL,
    date DATE,
    minutes DOUBLE,
    with_bots BOOLEAN NOT NULL,
    stated BOOLEAN NOT NULL,  -- the result is the table's word, not the referee's
    slip VARCHAR,
    stored_at TIMESTAMP NOT NULL,
    left_out VARCHAR,  -- the reason why it is not in the statistics
    deleted_at TIMESTAMP,
    replaced_by INTEGER,
    -- Derived from the events:
    finished BOOLEAN NOT NULL,
    scored BOOLEAN NOT NULL,
    drawn BOOLEAN NOT NULL,
    winner TINYINT,
    first TINYINT,
    turns SMALLINT NOT NULL,
    margin DOUBLE,
    lead_changes SMALLINT,
    comeback DOUBLE,
    decided_turn SMALLINT,
    -- As the sheet states it:
    version VARCHAR,
    together BOOLEAN DEFAULT false  -- its winners were a team or the whole table; with none, the table lost
);

CREATE TABLE seats (
    game_id INTEGER NOT NULL,
    seat TINYINT NOT NULL,
    player_id INTEGER NOT NULL,
    bot VARCHAR,
    stated_score VARCHAR,  -- an exact fraction
    -- Derived from the events, unless the result is stated:
    power VARCHAR,
    score DOUBLE,
    lead DOUBLE,  -- the score less the mean of the others', in a finished game
    result VARCHAR  -- win, draw or loss
);

CREATE TABLE events (
    game_id INTEGER NOT NULL,
    step SMALLINT NOT NULL,
    kind VARCHAR NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    seat TINYINT NOT NULL,  -- -1 for what nobody plays
    value VARCHAR,
    mark VARCHAR,
    seconds DOUBLE
);

CREATE TABLE notes (
    game_id INTEGER NOT NULL,
    round SMALLINT NOT NULL,
    turn SMALLINT NOT NULL,
    seat TINYINT,
    text VARCHAR NOT NULL
);

CREATE TABLE ratings (
    game_id INTEGER NOT NULL,
    seat TINYINT NOT NULL,
    fun TINYINT,
    clarity TINYINT,
    fairness TINYINT,
    comment VARCHAR
);
