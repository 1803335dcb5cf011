"""The generator of riddles. Reach it through `puzzlesmith.generators.generate`."""

__all__: list[str] = []
