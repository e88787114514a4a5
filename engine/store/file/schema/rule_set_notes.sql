CREATE TABLE IF NOT EXISTS rule_set_notes (
    rule_set_id INTEGER NOT NULL,
    notes VARCHAR NOT NULL  -- JSON: the fields of Notes that are not empty
);
