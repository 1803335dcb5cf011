// The rule of each symbol, within one region.

import { grouped, sum } from "../lists.js";
import { fault } from "../records.js";
import { tilesFit } from "./tiling.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Drawing } from "./line.js" */
/** @import { Panel, PanelClue } from "./panel.js" */

/**
 * @typedef {object} Region
 * @property {Panel} panel
 * @property {Drawing} drawing
 * @property {number[]} cells
 * @property {PanelClue[]} clues the symbols in its cells, and its uncovered dots
 * @property {string[]} ghosts the colors of eliminated symbols that still count as stars' mates
 * @property {() => void} tick called during a long search, which it can end by throwing
 */

/** @type {(region: Region, kind: string) => PanelClue[]} */
export const holding = (region, kind) => region.clues.filter((clue) => clue.kind === kind);

/** @type {(region: Region, code: string, clues: PanelClue[], message: string) => Fault} */
export const blaming = (region, code, clues, message) =>
  fault(code, region.panel.geometry.places(clues.map((clue) => clue.spot)), message);

/**
 * Every dot is covered, so none is left in a region.
 * @type {(region: Region) => Fault[]}
 */
const checkDots = (region) =>
  holding(region, "dot").map((dot) => blaming(region, "dot-missed", [dot], "the line must cover this dot"));

/**
 * A triangle's count is the number of its cell's edges that are drawn.
 * @type {(region: Region) => Fault[]}
 */
const checkTriangles = (region) =>
  holding(region, "triangle").flatMap((triangle) => {
    const drawn = region.panel.geometry.sides[triangle.spot].filter((edge) => region.drawing.covered.has(edge)).length;
    const message = `the line must run along ${triangle.count} of this cell's edges, not ${drawn}`;
    return drawn === triangle.count ? [] : [blaming(region, "triangle-count", [triangle], message)];
  });

/**
 * All squares in a region have one color.
 * @type {(region: Region) => Fault[]}
 */
function checkSquares(region) {
  const squares = holding(region, "square");
  if (squares.every((square) => square.color === squares[0].color)) return [];
  return [blaming(region, "squares-clash", squares, "squares of different colors share a region")];
}

/**
 * A star's region holds exactly two symbols of its color, itself included.
 * @type {(region: Region) => Fault[]}
 */
function checkStars(region) {
  const colors = [...region.clues.filter((clue) => clue.inCell).map((clue) => clue.color), ...region.ghosts];
  return [...grouped(holding(region, "star"), (star) => star.color)].flatMap(([color, stars]) => {
    const count = colors.filter((each) => each === color).length;
    if (count === 2) return [];
    return count === 1
      ? blaming(region, "star-alone", stars, "this star has no mate of its color in its region")
      : blaming(region, "star-crowded", stars, `a star's region holds ${count} symbols of its color, not 2`);
  });
}

/**
 * The pieces in a region, less its negatives, tile it exactly or cancel to nothing.
 * @type {(region: Region) => Fault[]}
 */
function checkTiles(region) {
  const tiles = [...holding(region, "piece"), ...holding(region, "negative")].filter((tile) => tile.shape.length);
  const area = sum(tiles.map((tile) => (tile.kind === "piece" ? 1 : -1) * tile.shape.length));
  if (!tiles.length || (area === 0 && region.panel.rules.shapeless_zero)) return [];
  if (area !== 0 && area !== region.cells.length) {
    const message = `the pieces come to ${area} squares, but their region has ${region.cells.length} cells`;
    return [blaming(region, "pieces-area", tiles, message)];
  }
  if (tilesFit(region, area ? region.cells : [], tiles)) return [];
  const message = area
    ? "the pieces cannot be laid to fill their region"
    : "the pieces and negatives do not cancel by shape";
  return [blaming(region, "pieces-misfit", tiles, message)];
}

const SYMBOL_CHECKS = [checkDots, checkTriangles, checkSquares, checkStars, checkTiles];

/**
 * Returns the region's faults, with any eliminators taken as plain colored symbols.
 * @param {Region} region
 */
export const plainFaults = (region) => SYMBOL_CHECKS.flatMap((rule) => rule(region));

/**
 * Returns whether `plainFaults` would find none. It stops at the first, and so may spare a search for a tiling.
 * @param {Region} region
 */
export const passesPlainly = (region) => SYMBOL_CHECKS.every((rule) => !rule(region).length);
