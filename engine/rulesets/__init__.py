"""Rule sets by name, their versions, and what differs between them."""
