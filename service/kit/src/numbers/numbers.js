// Number puzzles and tilings: reading them, and their checker. It gives the faults of `puzzles/polyomino/data.py`.

import { range, repeats, sum } from "../lists.js";
import { fault, isObject, readFlag, readList, readWhole, unexpected } from "../records.js";
import { inReadingOrder, orientations, placeOf, pointOf, readShape, shapeKey, shapeOf } from "../shapes.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Point } from "../shapes.js" */

/** @typedef {ReturnType<typeof readNumbers>} NumberPuzzle */
/** @typedef {string[][]} Patches the cells under each piece, by its position; and then any that are no piece's */

const MAX_NUMBER = 1e9;

/**
 * Returns the puzzle. A tiling is read as a board of ones.
 * @param {Record<string, unknown>} record
 */
export function readNumbers(record) {
  const isTiling = record.family === "tiling";
  const [turn, flip] = ["turn", "flip"].map((key) => readFlag(record[key] ?? true, key));
  const pieces = readList(record.pieces, "pieces", readShape);
  const stated = record.target_score ?? (isObject(record.certificate) ? record.certificate.best : null);
  return {
    family: /** @type {"tiling" | "polyomino"} */ (record.family),
    numberAt: isTiling
      ? new Map(readShape(record.region, "region").map((square) => [placeOf(square), 1]))
      : readNumberBoard(record.board),
    pieces,
    turn,
    flip,
    /** For each piece, the keys of the shapes in which it may lie. */
    ways: pieces.map((piece) => orientations(piece, turn, flip).map(shapeKey)),
    target: typeof stated === "number" ? stated : null,
  };
}

/** @type {(value: unknown) => Map<string, number>} */
function readNumberBoard(value) {
  /** @type {(number: unknown, field: string) => number | null} */
  const readCell = (number, field) => (number === null ? null : readWhole(number, field, -MAX_NUMBER, MAX_NUMBER));
  const rows = readList(value, "board", (row, field) => readList(row, field, readCell));
  return new Map(
    rows.flatMap((row, y) => row.flatMap((number, x) => (number === null ? [] : [[`${x},${y}`, number]]))),
  );
}

/**
 * Returns the piece's letter: A to Z, then AA and on.
 * @type {(position: number) => string}
 */
export const pieceLabel = (position) =>
  (position >= 26 ? pieceLabel(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));

/**
 * Returns the positions of the pieces that may lie on just these cells.
 * @type {(puzzle: NumberPuzzle, cells: string[]) => number[]}
 */
function piecesFitting({ ways }, cells) {
  const key = shapeKey(shapeOf(cells.map(pointOf)));
  return range(ways.length).filter((piece) => ways[piece].includes(key));
}

/**
 * Returns the one spelling of an answer. Each patch goes to the first piece of its shape that is free.
 * @type {(puzzle: NumberPuzzle, answer: unknown) => Patches}
 */
export function readPatches(puzzle, answer) {
  /** @type {(cell: unknown, field: string) => Point} */
  const readSquare = (cell, field) => {
    if (!/^\d+,\d+$/.test(String(cell))) throw unexpected(field, 'a cell such as "2,0"', cell);
    return pointOf(String(cell));
  };
  /** @type {(a: Point[], b: Point[]) => number} */
  const byFirstCells = (a, b) =>
    a.map((square, index) => (b[index] ? inReadingOrder(square, b[index]) : 1)).find(Boolean) ?? a.length - b.length;
  const given = readList(answer, "answer", (cells, field) => readList(cells ?? [], field, readSquare));
  const sorted = given.filter((squares) => squares.length).map((squares) => squares.sort(inReadingOrder));
  /** @type {Patches} */
  const patches = puzzle.pieces.map(() => []);
  for (const cells of sorted.sort(byFirstCells).map((squares) => squares.map(placeOf))) {
    patches[piecesFitting(puzzle, cells).find((piece) => !patches[piece].length) ?? patches.length] = cells;
  }
  return patches;
}

/** @type {(puzzle: NumberPuzzle, patches: Patches) => Fault[]} */
export function numberFaults(puzzle, patches) {
  const faults = patches.flatMap((cells, position) => {
    const outside = cells.filter((cell) => !puzzle.numberAt.has(cell));
    if (outside.length) return fault("piece-off-board", outside, "a piece lies over a hole or off the board");
    if (position < puzzle.pieces.length) return [];
    const isSpare = piecesFitting(puzzle, [...new Set(cells)]).length > 0;
    const cause = isSpare ? "there is no piece of this shape left" : "no piece may lie in this shape";
    return fault("piece-unknown", cells, cause);
  });
  faults.push(fault("pieces-overlap", repeats(patches.flat()), "a cell is covered twice"));
  if (puzzle.family === "tiling") {
    const covered = new Set(patches.flat());
    const bare = [...puzzle.numberAt.keys()].filter((cell) => !covered.has(cell));
    const left = range(puzzle.pieces.length).filter((piece) => !patches[piece].length);
    faults.push(fault("cell-bare", bare, "no piece covers this cell"));
    faults.push(fault("piece-left-out", left.map(pieceLabel), "every piece must be laid"));
  }
  return faults.filter((each) => each.places.length);
}

/**
 * Returns a piece's score: the larger of the sum and the product of the numbers under it.
 * @type {(puzzle: NumberPuzzle, cells: string[]) => number}
 */
export function pieceScore({ numberAt }, cells) {
  const numbers = cells.map((cell) => numberAt.get(cell) ?? 0);
  const product = numbers.reduce((total, number) => total * BigInt(number), 1n);
  return cells.length ? Math.max(sum(numbers), Number(product)) : 0;
}

/** @type {(puzzle: NumberPuzzle, patches: Patches) => number} */
export const totalScore = (puzzle, patches) => sum(patches.map((cells) => pieceScore(puzzle, cells)));
