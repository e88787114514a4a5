"""The answers on the bids, ties and cards pages."""
