"""Games into and out of the database: importing sheets, and exporting them."""
