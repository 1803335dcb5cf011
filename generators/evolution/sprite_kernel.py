"""The fitness of sprites' rules, compiled by numba. Only cells within reach of a live one are worked out."""

from __future__ import annotations

import numpy as np
from numba import njit

from .rasters import Raster

ONE, TWO, THREE, FOUR = map(np.uint64, range(1, 5))


@njit(cache=True)
def live_cells(rules: Raster, first: Raster, height: int, wrap: bool, fatal: bool, fixed: Raster) -> Raster:
    """Return each rule's number of live cells. `fixed` is empty if no cell is. A row has a margin of two cells."""
    width, totals = len(first), np.zeros(len(rules), np.int64)
    # The first row is symmetric, and so is every rule: unless fixed cells spoil that, the left half tells all.
    mirrored = width % 2 == 1 and not len(fixed)
    last = width // 2 if mirrored else width - 1
    row, sums = np.zeros(width + 4, np.uint8), np.zeros(width, np.uint8)
    cells = row[2:-2]
    for index in range(len(rules)):
        rule, low, total = rules[index], 0 if len(fixed) else width // 2 - 1, 0
        row[:] = 0
        cells[:] = first
        for step in range(height):
            if step:
                if mirrored:
                    row[last + 3], row[last + 4] = cells[last - 1], cells[last - 2]
                if wrap:
                    row[0], row[1] = (cells[1], cells[0]) if mirrored else (cells[-2], cells[-1])
                    if not mirrored:
                        row[-2], row[-1] = cells[0], cells[1]
                low = max(low - 2, 0) if mirrored else 0
                # Unsigned, or numba would test each index for being negative, and could not use vector instructions.
                for x in range(np.uint64(low), np.uint64(last + 1)):
                    sums[x] = row[x] + row[x + ONE] + row[x + TWO] + row[x + THREE] + row[x + FOUR]
                for x in range(np.uint64(low), np.uint64(last + 1)):
                    cells[x] = rule[sums[x]]
            for x in range(width if len(fixed) else 0):
                if fixed[step, x] >= 0:
                    cells[x] = fixed[step, x]
            count = 0
            for x in range(np.uint64(low), np.uint64(last + 1)):
                count += cells[x] != 0
            total += 2 * count - (cells[last] != 0) if mirrored else count
            if (count and step == height - 1) or (fatal and (cells[0] or (cells[-1] and not mirrored))):
                total = 0
                break
            if not count and not len(fixed):
                break
            while mirrored and not cells[low]:
                low += 1
        totals[index] = total
    return totals
