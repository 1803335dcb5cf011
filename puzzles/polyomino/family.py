"""Number puzzles, as the common code that reads and writes files sees them."""

from ..facts import Teller
from ..family import Family, TextForm, Writer
from ..fields import Field
from ..puzzle import TARGET
from . import telling, text
from .number_puzzle import NumberPuzzle
from .tiling import Tiling, is_a_region, read_region

KEYS = ("board", "pieces", "turn", "flip")
MISPLACED = {
    **dict.fromkeys(("grid", "numbers"), "board"),
    **dict.fromkeys(("shapes", "polyominoes"), "pieces"),
    **dict.fromkeys(("rotate", "rotation", "rotations", "turning"), "turn"),
    **dict.fromkeys(("mirror", "reflect", "reflection", "reflections", "flipping"), "flip"),
}


def read(root: Field) -> NumberPuzzle | Tiling:
    """Return a tiling puzzle if there is a region, or a board with no numbers; and otherwise a number puzzle."""
    pieces, turn, flip = root["pieces"].value, root["turn"].flag(True), root["flip"].flag(True)
    if root["board"].present:
        is_tiling, region = is_a_region(root["board"].value), root["board"]
    else:
        is_tiling, region = root["region"].present or root["family"].name("") == Tiling.family, root["region"]
    if is_tiling:
        return Tiling(read_region(region), pieces, turn, flip, root["up_to_symmetry"].flag())
    return NumberPuzzle(root["board"].value, pieces, turn, flip)


FAMILY = Family(
    quiz=f"{__package__}.quiz:QUIZ",
    read=read,
    keys=KEYS,
    misplaced=MISPLACED,
    text_form=TextForm(text.shown_by, text.read, tabular=True),
    writers={"text": Writer(text.write, keeps=("id", "notes", "solution", TARGET))},
    teller=Teller(
        telling.facts,
        telling.moves,
        telling.checked,
        telling.say,
        telling.picture,
        telling.text,
        telling.rules,
        telling.scene,
        on_paper=telling.ON_PAPER,
        gist=telling.gist,
    ),
)
