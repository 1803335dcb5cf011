"""The tilesets of a Tiled map, and their plain pictures.

A sheet that an artist may have painted is never written again, so a tileset never grows: new tiles get a new sheet.
"""

from __future__ import annotations

import io

import numpy as np

from .svg import BLOCK, GOLD, GRASS, INK, PRESSURE_PAD, ROAD, ROOMS, STEPS, WATER

SIDE = 16  # pixels
IMAGE = "puzzlesmith-tiles.png"
RIDDLE_IMAGE = "puzzlesmith-riddle-tiles.png"
BARRIERS = {"grass": GRASS[0], "water": WATER, "masonry": STEPS[0], "wall": INK, "barricade": "#8d7f74"}
TILES = BARRIERS | {"street": ROAD, **ROOMS, "door": GOLD, "lock": "#ff4fa3", "up": "#fff3d0", "down": "#7d7466"}
RIDDLE_TILES = {"pad": PRESSURE_PAD, "block": BLOCK, "inscription": "#16524d"}
MARGINS = {"pad": 2, "block": 1, "inscription": 4}  # clear pixels, through which the floor shows
SOLID = (*BARRIERS, "block")
GID = {name: number for number, name in enumerate(TILES | RIDDLE_TILES, 1)}
TILESETS = {IMAGE: ("puzzlesmith", TILES), RIDDLE_IMAGE: ("puzzlesmith-riddles", RIDDLE_TILES)}


def tile_sheet(image: str = IMAGE) -> bytes:
    """Return the PNG of this name: plain tiles with a bevel, for an artist to paint over."""
    from PIL import Image

    colors = TILESETS[image][1]
    sheet = Image.new("RGB" if MARGINS.keys().isdisjoint(colors) else "RGBA", (SIDE * len(colors), SIDE))
    for position, (name, color) in enumerate(colors.items()):
        margin = MARGINS.get(name, 0)
        shade = np.ones((SIDE - 2 * margin, SIDE - 2 * margin, 1))
        shade[0], shade[:, 0], shade[-1], shade[:, -1] = 1.06, 1.06, 0.92, 0.92
        pixels = (shade * np.frombuffer(bytes.fromhex(color[1:]), np.uint8)).clip(0, 255).astype(np.uint8)
        sheet.paste(Image.fromarray(pixels), (SIDE * position + margin, margin))
    sheet.save(out := io.BytesIO(), "PNG")
    return out.getvalue()
