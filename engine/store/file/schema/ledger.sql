CREATE TABLE IF NOT EXISTS ledger (  -- a row for each game of each upload
    sheet INTEGER NOT NULL,  -- the import; 0 for a game that came in none
    position INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    gone BOOLEAN NOT NULL,  -- only an earlier upload of the sheet had it
    core VARCHAR NOT NULL,  -- a digest of its plays or scores
    heading VARCHAR NOT NULL,  -- a digest of its label, playtest, date and players
    entry VARCHAR NOT NULL,  -- all that the sheet said of it, as JSON
    replaced INTEGER,  -- where the version is kept that this upload replaced
    followed_by INTEGER  -- the next upload of the same sheet
);
