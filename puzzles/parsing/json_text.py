"""Writing values as JSON."""

from __future__ import annotations

import json
from typing import Any

ON_ONE_LINE = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def json_line(value: Any) -> str:
    return ON_ONE_LINE.encode(value)


def listed(value: Any) -> Any:
    """Return an answer with lists for its tuples, as it is after a trip through JSON."""
    return (
        [listed(item) if type(item) is tuple else item for item in value] if tuple in map(type, value) else list(value)
    )
