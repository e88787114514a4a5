"""Writing logs and empty sheets."""
