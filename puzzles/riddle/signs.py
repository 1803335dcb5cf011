"""The signs with which an overlay marks the cells of a cross-off table."""

from __future__ import annotations

from string import ascii_lowercase

from ..facts import Overlay

YES, NO, FOUND, RULED_OUT, OTHER_WAY, SUPPOSED = "●", "·", "◆", "×", "◇", "?"


def signs_of(overlay: Overlay) -> dict[frozenset[str], tuple[str, bool]]:
    """Return the sign for each pair of names that has one, and whether it stands out.

    A step of an argument by cases marks its ticks with its capital letter, and its crosses with its small one.
    """
    signs = {frozenset(f[:2]): (YES if f.holds else NO, False) for f in overlay.known}
    for letter, facts in zip(ascii_lowercase, overlay.argument, strict=False):
        signs |= {frozenset(f[:2]): (letter.upper() if f.holds else letter, True) for f in facts}
    signs |= {frozenset(f[:2]): (FOUND if f.holds else RULED_OUT, True) for f in overlay.found}
    return signs | {
        frozenset(f[:2]): (SUPPOSED if overlay.argument else OTHER_WAY, True) for f in overlay.rival if f.holds
    }


def legend_of(overlay: Overlay, yes: str, no: str) -> list[str]:
    """Return what each sign that is shown means. `yes` and `no` are the words for a tick and a cross."""
    found, rival = overlay.meanings("found")
    meanings = {YES: yes, NO: no, RULED_OUT: "ruled out", FOUND: found}
    meanings |= {OTHER_WAY: rival, SUPPOSED: "supposed"}
    shown = {sign for sign, _ in signs_of(overlay).values()}
    keys = [f"{sign} {meaning}" for sign, meaning in meanings.items() if sign in shown]
    return keys + ["A ticked, and a crossed, by step (a)"] * bool(overlay.argument)
