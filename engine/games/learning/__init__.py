"""What every design's learner shares: its network, in plain Python and compiled."""
