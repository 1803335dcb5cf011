// What each kind of clue means. See `puzzles/riddle/kinds.py` and `grid_kinds.py`.

import { differBy, isEven, isOdd } from "./fractions.js";

/** @import { Fraction } from "./fractions.js" */
/** @import { Point } from "../shapes.js" */

/** @typedef {{points: Point[], width: number, height: number}} Layout the pads, in reading order */

/** @type {(a: Point, b: Point) => boolean} */
const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Point, b: Point) => boolean} */
const isBeside = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;

/** @type {(a: number, b: number, c: number) => boolean} */
const isBetween = (a, b, c) => (a < b && b < c) || (c < b && b < a);

/** @type {(layout: Layout, point: Point) => Point} */
export const halfTurned = ({ width, height }, [x, y]) => [width - 1 - x, height - 1 - y];

/** @type {(layout: Layout, point: Point) => boolean} */
export const hasPad = (layout, point) => layout.points.some((pad) => isSame(pad, point));

/** @type {Record<string, (layout: Layout, ...points: Point[]) => boolean>} */
export const RELATIONS = {
  same_pad: (_, a, b) => isSame(a, b),
  different_pad: (_, a, b) => !isSame(a, b),
  directly_west_of: (_, a, b) => a[1] === b[1] && a[0] + 1 === b[0],
  directly_north_of: (_, a, b) => a[0] === b[0] && a[1] + 1 === b[1],
  west_of: (_, a, b) => a[1] === b[1] && a[0] < b[0],
  north_of: (_, a, b) => a[0] === b[0] && a[1] < b[1],
  adjacent: (_, a, b) => isBeside(a, b),
  not_adjacent: (_, a, b) => !isBeside(a, b),
  diagonal: (_, a, b) => Math.abs(a[0] - b[0]) === 1 && Math.abs(a[1] - b[1]) === 1,
  opposite: (layout, a, b) => !isSame(a, b) && isSame(b, halfTurned(layout, a)),
  same_row: (_, a, b) => a[1] === b[1] && a[0] !== b[0],
  same_column: (_, a, b) => a[0] === b[0] && a[1] !== b[1],
  between: (_, a, b, c) =>
    [0, 1].some(
      (axis) => a[axis] === b[axis] && b[axis] === c[axis] && isBetween(a[1 - axis], b[1 - axis], c[1 - axis]),
    ),
  at_end: (layout, a) => layout.points.filter((other) => isBeside(a, other)).length === 1,
  corner: ({ width, height }, [x, y]) => (x === 0 || x === width - 1) && (y === 0 || y === height - 1),
  center: (layout, a) => isSame(a, halfTurned(layout, a)),
};

/**
 * A logic grid's matches, on the pad of each operand.
 * @type {Record<string, (...pads: number[]) => boolean>}
 */
export const MATCHES = {
  same_pad: (a, b) => a === b,
  different_pad: (a, b) => a !== b,
  either: (a, ...others) => others.filter((other) => other === a).length === 1,
  neither: (...pads) => new Set(pads).size === pads.length,
  pairs: (a, b, c, d) => a !== b && ((a === c && b === d) || (a === d && b === c)),
  all_different: (...pads) => new Set(pads).size === pads.length,
};

/**
 * Its comparisons, on an order's values, lowest first; the clue's amount; and each operand's index in the values.
 * @type {Record<string, (values: Fraction[], by: Fraction, ...indexes: number[]) => boolean>}
 */
export const COMPARISONS = {
  less_than: (_values, _by, a, b) => a < b,
  less_by: (values, by, a, b) => differBy(values[a], values[b], by),
  just_before: (_values, _by, a, b) => b - a === 1,
  apart: (values, by, a, b) => differBy(values[Math.min(a, b)], values[Math.max(a, b)], by),
  adjacent: (_values, _by, a, b) => Math.abs(a - b) === 1,
  between: (_values, _by, a, b, c) => isBetween(a, b, c),
  at_end: (values, _by, a) => a === 0 || a === values.length - 1,
  odd: (values, _by, a) => isOdd(values[a]),
  even: (values, _by, a) => isEven(values[a]),
};

/**
 * Its connectives, on whether each of their clues holds.
 * @type {Record<string, (...parts: boolean[]) => boolean>}
 */
export const CONNECTIVES = {
  not: (p) => !p,
  and: (...parts) => parts.every(Boolean),
  or: (...parts) => parts.some(Boolean),
  xor: (...parts) => parts.filter(Boolean).length === 1,
  if_then: (p, q) => q || !p,
  iff: (p, q) => p === q,
};
