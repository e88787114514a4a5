"""The Export and backup page."""
