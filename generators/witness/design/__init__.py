"""Designing a panel: a local search over what its places hold, which can aim at a layout."""
