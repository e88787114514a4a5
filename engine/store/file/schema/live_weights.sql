-- What a bot had learnt when a game with it began, so that it plays the whole game the same way.

CREATE TABLE live_weights (
    live_id INTEGER NOT NULL,
    weights DOUBLE[] NOT NULL,
    bot VARCHAR DEFAULT 'table'
);
