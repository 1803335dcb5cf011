"""A user's TOML, as recipes and themes are written."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from ..errors import PuzzleError


def toml_in(text: str) -> dict[str, Any]:
    """Return the table in the text. Raises `PuzzleError` if it is not TOML."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        may_lack_quotes = re.search("Invalid value|Expected new", str(cause))
        hint = '. Text needs straight quotes, as in size = "4x4"' if may_lack_quotes else ""
        raise PuzzleError(f"this is not TOML: {cause}{hint}") from None
