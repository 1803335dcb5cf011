"""A sprite's fitness in plain numpy, a rule at a time: the yardstick for speed, and the tests' second opinion."""

import numpy as np


def plain_fitness(rule, size=(201, 201), sides="fatal"):
    """Return the rule's fitness. Like the product, it stops as soon as the outcome is known."""
    table, (width, height) = np.array(rule), size
    row, total, window = np.zeros(width, int), 0, np.ones(5, int)
    row[width // 2 - 1 : width // 2 + 2] = 1, 2, 1
    for _ in range(height):
        if not (count := np.count_nonzero(row)):
            return total
        if sides == "fatal" and (row[0] or row[-1]):
            return 0
        total += count
        if sides == "wrap":
            row = table[np.convolve(np.concatenate([row[-2:], row, row[:2]]), window, "valid")]
        else:
            row = table[np.convolve(row, window, "same")]
    return 0
