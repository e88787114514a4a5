"""The database as a file: opening, upgrading, copying and mending it."""
