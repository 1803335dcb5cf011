"""The engines for logic grids."""
