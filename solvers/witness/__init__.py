"""The engines for Witness panels. Reach them through `puzzlesmith.solvers.verify`."""

__all__: list[str] = []
