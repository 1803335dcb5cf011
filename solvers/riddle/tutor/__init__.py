"""Explaining riddles and logic grids by the techniques of a cross-off grid."""
