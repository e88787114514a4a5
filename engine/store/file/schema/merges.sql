-- What each merge of two players moved, so that it can be undone.

CREATE TABLE IF NOT EXISTS player_merges (
    gone INTEGER NOT NULL,
    kept INTEGER NOT NULL,
    game_ids INTEGER[] NOT NULL,
    former_names INTEGER[] NOT NULL  -- the ids of the names that led to `gone`
);
