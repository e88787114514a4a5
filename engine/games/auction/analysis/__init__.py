"""What stored games of an auction say: measures, findings and views."""
