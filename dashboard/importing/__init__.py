"""The Import page: previews, repairs, past imports and empty sheets."""
