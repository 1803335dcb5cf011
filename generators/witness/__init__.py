"""The generator of Witness panels. Reach it through `puzzlesmith.generators.generate`."""

__all__: list[str] = []
