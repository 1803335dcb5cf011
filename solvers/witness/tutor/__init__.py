"""Explaining a panel by the techniques of a strategy guide."""
