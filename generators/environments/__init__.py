"""Gymnasium environments, in which a puzzle is played a move at a time. Importing this registers their ids."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "the environments need Gymnasium: pip install 'puzzlesmith[gym]'", name="gymnasium"
    ) from None

for _name, _family in ("Panel", "witness"), ("Riddle", "riddle"), ("NumberPuzzle", "polyomino"):
    # An entry point in text keeps an environment's spec fit for JSON.
    gymnasium.register(f"puzzlesmith/{_name}-v0", f"{__name__}.environment:PuzzleEnv", kwargs={"family": _family})
