"""How puzzles are made: plant an answer, prune the clues, certify, pack and measure."""

from puzzlesmith.puzzles.errors import RequestError

from .audits.auditing import Finding, audit
from .item import Item
from .packs.generation import generate
from .packs.recipes import campaign
from .ranges.metrics import Metric
from .ranges.range_maps import RangeMap, range_map
from .repairing import repair
from .repairs.repair import Repair
from .setters_pruning import prune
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
    "prune",
    "range_map",
    "repair",
]
