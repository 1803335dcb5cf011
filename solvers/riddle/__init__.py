"""The engines for riddles. Reach them through `puzzlesmith.solvers.verify`."""

__all__: list[str] = []
