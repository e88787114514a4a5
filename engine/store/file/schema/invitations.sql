CREATE TABLE IF NOT EXISTS invitations (
    invitation VARCHAR NOT NULL,  -- the id in its codes
    number INTEGER NOT NULL,
    made DATE NOT NULL,
    contents VARCHAR NOT NULL  -- JSON: the bot, the questions, and each rule set with the words that codes spell it in
);

-- A row for each code that said something new. A visitor's last, in an import that was not undone, is the one that counts.
CREATE TABLE IF NOT EXISTS visits (
    invitation VARCHAR NOT NULL,
    visitor VARCHAR NOT NULL,
    number INTEGER NOT NULL,  -- as in the player's name
    serial INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    preferred TINYINT,  -- a place among the invitation's rule sets, or 2 for neither
    answers VARCHAR[] NOT NULL
);

CREATE TABLE IF NOT EXISTS visit_games (
    uid VARCHAR NOT NULL,  -- as in games
    invitation VARCHAR NOT NULL,
    visitor VARCHAR NOT NULL,
    place TINYINT NOT NULL  -- of its rule set
);
