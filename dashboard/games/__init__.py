"""The games list and the replay."""
