"""From the bytes of a sheet to rows of the standard log."""
