"""Which part of a dataset a puzzle belongs to. Datasets are published, so this must never change."""

from __future__ import annotations

import hashlib

SPLITS = ("train", "validation", "test")


def split_of(fingerprint: str) -> str:
    """Return "train" for eight fingerprints in ten, and "validation" or "test" for the others."""
    tenth = int.from_bytes(hashlib.sha256(f"split {fingerprint}".encode()).digest()[:8], "big") % 10
    return SPLITS[max(tenth - 7, 0)]
