-- What an import leaves for the next one. An import that is undone counts for none of it.

CREATE TABLE IF NOT EXISTS import_choices (
    import_id INTEGER NOT NULL,
    shape VARCHAR NOT NULL,  -- the sheet's headings apart from the players' names, as JSON
    players VARCHAR[] NOT NULL,  -- no longer filled
    choices VARCHAR NOT NULL  -- the rule set, the order of dates and so on, as JSON
);

CREATE TABLE IF NOT EXISTS import_descriptions (
    import_id INTEGER NOT NULL,
    field VARCHAR NOT NULL,  -- the column of `playtests` that the import filled in
    text VARCHAR NOT NULL,
    game_id INTEGER NOT NULL  -- a game of that playtest
);

CREATE TABLE IF NOT EXISTS mends (
    kind VARCHAR NOT NULL,  -- fix or slip
    anchor VARCHAR NOT NULL,  -- the row as the file has it, with its neighbours, as JSON
    mend VARCHAR NOT NULL  -- the rows that stand in its place, or the table's result, as JSON
);

CREATE TABLE IF NOT EXISTS waiting_sheets (
    file VARCHAR NOT NULL,
    content BLOB NOT NULL,
    choices VARCHAR NOT NULL
);
