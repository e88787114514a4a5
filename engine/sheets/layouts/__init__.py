"""From a table's rows to games in the standard log."""
