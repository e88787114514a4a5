"""What games share at the table: cards as HTML, the log's rows, spellings and empty sheets."""
