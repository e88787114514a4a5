"""The answers that the bids, ties and powers pages give for auction games."""
