"""Many lines at once, as bits, so that a clue is tried on all of them in a few operations."""
