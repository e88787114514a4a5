"""Following a sheet from one upload to the next."""
