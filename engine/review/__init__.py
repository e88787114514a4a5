"""From stored games to answers: overviews, findings, comparisons and the report."""
