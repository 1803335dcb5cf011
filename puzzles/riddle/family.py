"""Riddles, as the common code that reads and writes files sees them."""

from ..facts import Teller
from ..family import Family, TextForm, Writer
from . import inscriptions, record, telling, text

FAMILY = Family(
    quiz=f"{__package__}.quiz:QUIZ",
    read=record.read,
    read_back=inscriptions.inscription_faults,
    keys=record.KEYS,
    misplaced=record.MISPLACED,
    text_form=TextForm(text.shown_by, text.read),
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
