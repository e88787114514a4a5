"""What surrounds every page: navigation, the address, the filters and the gate."""
