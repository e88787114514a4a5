"""Reading hidden powers from the public bids: the bids as arrays, a model of bidding, and bluffs."""
