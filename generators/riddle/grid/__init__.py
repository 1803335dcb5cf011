"""The generator of logic grids."""
