"""The rule sets, and the switches in which they differ."""

from __future__ import annotations

from dataclasses import dataclass, fields

from ..errors import PuzzleError, quote
from ..parsing.fields import Field


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the rules of witnesspuzzles.com."""

    line_through_pieces: bool = False  # the line may run through a piece
    shapeless_zero: bool = False  # equal areas of pieces and negatives cancel whatever their shapes
    negatives_overhang: bool = False  # negatives may hang off the board
    eliminators_cancel: bool = True  # eliminators with no fault left to take cancel in pairs
    eliminated_are_mates: bool = False  # eliminators, and all they remove but stars, stay stars' mates
    dot_colors: bool = True  # a blue or yellow dot bars the other line

    def __post_init__(self) -> None:
        for switch, value in vars(self).items():
            if not isinstance(value, bool):
                raise PuzzleError(f"expected True or False, not {quote(value)}", f"rules.{switch}")


RULE_SETS = {
    "witnesspuzzles": Rules(),
    "windmill": Rules(
        line_through_pieces=True,
        shapeless_zero=True,
        negatives_overhang=True,
        eliminators_cancel=False,
        eliminated_are_mates=True,
        dot_colors=False,
    ),
    "game": Rules(line_through_pieces=True, shapeless_zero=True),
}
SWITCHES = tuple(switch.name for switch in fields(Rules))


def name_of(rules: Rules) -> str | None:
    return next((name for name, known in RULE_SETS.items() if known == rules), None)


def read_rules(field: Field) -> Rules:
    if isinstance(field.value, dict):
        field.only(SWITCHES)
        return Rules(**{switch: field[switch].flag() for switch in SWITCHES if field[switch].present})
    name, _, version = field.name("witnesspuzzles").partition("/")
    rules = RULE_SETS[Field(name, field.path).word(RULE_SETS)]
    if version not in ("", "1"):
        raise field.error(f"{quote(field.value)} is a version that this one does not know; upgrade Puzzlesmith")
    return rules
