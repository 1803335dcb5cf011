"""Finding the steps by which a person could solve a puzzle."""
