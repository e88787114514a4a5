"""The parts of the play page."""
