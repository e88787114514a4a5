"""What an answer is made of: sections, findings, charts and the theme."""
