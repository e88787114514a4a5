"""The DuckDB file: its schema, its migrations, and what is written to and asked of it."""
