"""Number puzzles, as the common code that reads and writes files sees them."""

from ..facts import Teller
from ..family import Family, TextForm, Writer
from ..fields import Field
from . import telling, text
from .number_puzzle import NumberPuzzle

KEYS = ("board", "pieces", "turn", "flip")
MISPLACED = {
    **dict.fromkeys(("grid", "numbers"), "board"),
    **dict.fromkeys(("shapes", "polyominoes"), "pieces"),
    **dict.fromkeys(("rotate", "rotation", "rotations", "turning"), "turn"),
    **dict.fromkeys(("mirror", "reflect", "reflection", "reflections", "flipping"), "flip"),
}


def read(root: Field) -> NumberPuzzle:
    return NumberPuzzle(root["board"].value, root["pieces"].value, root["turn"].flag(True), root["flip"].flag(True))


FAMILY = Family(
    quiz=f"{__package__}.quiz:QUIZ",
    read=read,
    keys=KEYS,
    misplaced=MISPLACED,
    text_form=TextForm(text.shown_by, text.read, tabular=True),
    writers={"text": Writer(text.write, keeps=("id", "notes", "solution"))},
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
    ),
)
