"""What goes on paper: the kit for a playtest, and a page to share."""
