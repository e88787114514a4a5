"""What stored games of Waves say: measures, findings and views."""
