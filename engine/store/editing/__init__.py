"""What users change in the record."""
