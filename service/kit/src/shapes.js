// Polyomino shapes and their turns.

import { readList, readText, unexpected } from "./records.js";

/** @typedef {[number, number]} Point x and y, with y downward */
/** @typedef {Point[]} Shape its squares in reading order, moved against the top and the left */

/** @param {Point} point */
export const placeOf = ([x, y]) => `${x},${y}`;

/** @param {string} place */
export const pointOf = (place) => /** @type {Point} */ (place.split(",").map(Number));

/** @type {(a: Point, b: Point) => number} */
export const inReadingOrder = (a, b) => a[1] - b[1] || a[0] - b[0];

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {Record<string, Point>} */
export const COMPASS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/**
 * Returns the squares that have one of these marks.
 * @type {(rows: readonly string[], marks?: string) => Point[]}
 */
export const squaresIn = (rows, marks = "X") =>
  rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (marks.includes(mark) ? [/** @type {Point} */ ([x, y])] : [])),
  );

/** @type {(squares: readonly Point[]) => Shape} */
export function shapeOf(squares) {
  const corner = /** @type {Point} */ ([0, 1].map((axis) => Math.min(...squares.map((square) => square[axis]))));
  return squares.map((square) => minus(square, corner)).sort(inReadingOrder);
}

/**
 * Returns the width and the height.
 * @param {Shape} shape
 */
export const sizeOf = (shape) =>
  /** @type {Point} */ ([0, 1].map((axis) => Math.max(-1, ...shape.map((square) => square[axis])) + 1));

/** @param {Shape} shape */
export const shapeKey = (shape) => shape.join(" ");

/** @param {Shape} shape */
export const turned = (shape) => shapeOf(shape.map(([x, y]) => [-y, x]));

/** @param {Shape} shape */
export const flipped = (shape) => shapeOf(shape.map(([x, y]) => [-x, y]));

/**
 * Returns the ways that a piece may lie, in an order that is equal for pieces that play the same.
 * @type {(shape: Shape, turn: boolean, flip?: boolean) => Shape[]}
 */
export function orientations(shape, turn, flip = false) {
  const ways = flip ? [shape, flipped(shape)] : [shape];
  const turns = ways.flatMap((way) => [way, turned(way), turned(turned(way)), turned(turned(turned(way)))]);
  const byKey = new Map((turn ? turns : ways).map((way) => [shapeKey(way), way]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, way]) => way);
}

/** @type {(value: unknown, field: string) => Shape} */
export function readShape(value, field) {
  const rows = readList(value, field, readText);
  if (rows.length > 100 || !rows.every((row) => /^[X.]{0,100}$/.test(row))) {
    throw unexpected(field, 'rows such as ["XX", "X."]', value);
  }
  return shapeOf(squaresIn(rows));
}

/** @type {(value: unknown, field: string) => Point} */
export function readPoint(value, field) {
  if (!Array.isArray(value) || value.length !== 2 || !value.every(Number.isFinite)) {
    throw unexpected(field, "[x, y]", value);
  }
  return [value[0], value[1]];
}
