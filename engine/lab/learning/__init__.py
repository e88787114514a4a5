"""The learner: training it, keeping what it learnt, and what it says of a rule set."""
