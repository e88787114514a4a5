CREATE TABLE IF NOT EXISTS rule_set_names (  -- of versions that were deleted or renamed
    name VARCHAR NOT NULL,  -- with its number
    mark VARCHAR NOT NULL  -- of the keys that it meant
);
