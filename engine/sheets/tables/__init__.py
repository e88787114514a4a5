"""Finding the tables in a sheet."""
