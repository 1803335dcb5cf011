"""Panels, as the common code that reads and writes files sees them."""

from ..facts import Teller
from ..family import Family, JsonFormat, TextForm, TextFormat, Writer
from . import overlays, record, scene, site, telling, text, windmill
from .switches import RULE_SETS

FAMILY = Family(
    teller=Teller(
        telling.facts,
        telling.moves,
        telling.checked,
        telling.say,
        overlays.picture,
        overlays.text,
        telling.rules,
        scene.scene,
        scene.played,
    ),
    quiz=f"{__package__}.quiz:QUIZ",
    read=record.read,
    keys=record.KEYS,
    misplaced=record.MISPLACED,
    text_form=TextForm(text.is_top_row, text.read),
    json_formats=(JsonFormat(site.matches, site.read),),
    text_formats=(
        TextFormat(site.page_matches, site.split_page),
        TextFormat(windmill.matches, windmill.split),
    ),
    writers={
        "witnesspuzzles": Writer(site.write, keeps=("id",)),
        "windmill": Writer(windmill.write, caution=windmill.caution),
        "text": Writer(text.write, keeps=("id", "notes", "solution")),
    },
    rule_sets=tuple(RULE_SETS),
)
