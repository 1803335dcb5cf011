"""Riddles, as the common code that reads and writes files sees them."""

from ..family import Family, TextForm, Writer
from . import record, text

FAMILY = Family(
    read=record.read,
    keys=record.KEYS,
    misplaced=record.MISPLACED,
    text_form=TextForm(text.shown_by, text.read),
    writers={"text": Writer(text.write, keeps=("id", "notes", "solution"))},
)
