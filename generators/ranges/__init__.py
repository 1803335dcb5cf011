"""Metrics, bounds on them, and maps of a generator's expressive range."""
