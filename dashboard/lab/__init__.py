"""The lab page: its tools, the runs that they start, and keeping a rule set that was tried."""
