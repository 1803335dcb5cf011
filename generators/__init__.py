"""How puzzles are made: plant an answer, prune the clues, certify, pack and measure."""

from .auditing import Finding, audit
from .family import Item
from .metrics import Metric
from .options import RequestError
from .packs import generate
from .ranges import RangeMap, range_map
from .recipes import campaign
from .repairs import Repair, repair
from .stream import Stream
from .subjects import metrics_of

__all__ = [
    "Finding",
    "Item",
    "Metric",
    "RangeMap",
    "Repair",
    "RequestError",
    "Stream",
    "audit",
    "campaign",
    "generate",
    "metrics_of",
    "range_map",
    "repair",
]
