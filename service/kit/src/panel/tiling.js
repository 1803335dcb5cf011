// Whether pieces and negatives can be laid to fill some cells: a plain backtracking search.

import { grouped, least, range, repeats, sum } from "../lists.js";
import { minus, plus, shapeKey, sizeOf } from "../shapes.js";

/** @import { Grid } from "./geometry.js" */
/** @import { PanelClue } from "./panel.js" */
/** @import { Point, Shape } from "../shapes.js" */
/** @import { Region } from "./symbols.js" */

/** @typedef {Map<number, number>} Tally the counts that are not zero */
/** @typedef {{sort: number, cells: number[], spans: number[]}} Placement spans are the edges between its squares */

/**
 * @typedef {object} Balance
 * @property {Tally} owed what each cell is owed; a piece is +1
 * @property {number[]} stock how many tiles of each sort are still to lay
 * @property {Tally} slack by how much the negatives beside each barred edge outnumber the pieces that span it
 */

// A square off the board has no spot, so it gets a negative number that spells its x and y.
const FAR = 2 ** 17;

/** @type {(grid: Grid, square: Point) => number} */
function cellNumber(grid, [across, y]) {
  const x = grid.pillar ? ((across % grid.width) + grid.width) % grid.width : across;
  const isOn = x >= 0 && x < grid.width && y >= 0 && y < grid.height;
  return isOn ? (2 * y + 1) * grid.columns + 2 * x + 1 : (x - FAR) * 2 * FAR + y;
}

/** @type {(grid: Grid, cell: number) => Point} */
function squareNumbered(grid, cell) {
  if (cell >= 0) return [(cell % grid.columns) >> 1, Math.floor(cell / grid.columns) >> 1];
  const x = Math.round(cell / (2 * FAR));
  return [x + FAR, cell - x * 2 * FAR];
}

/** @type {(tally: Tally, keys: Iterable<number>, change: number) => Tally} */
function tallied(tally, keys, change) {
  const after = new Map(tally);
  for (const key of keys) {
    const count = (after.get(key) ?? 0) + change;
    if (count) after.set(key, count);
    else after.delete(key);
  }
  return after;
}

/** @param {Tally} tally */
const shortfall = (tally) => -sum([...tally.values()].filter((count) => count < 0));

/**
 * Returns the drawn edges that no piece may span.
 * @type {(region: Region, grid: Grid, cells: number[], tiles: PanelClue[]) => Set<number>}
 */
function barredEdges({ panel: { geometry, rules }, drawing }, grid, cells, tiles) {
  if (rules.line_through_pieces) return new Set();
  // A drawn edge with a cell outside the region takes care of itself: only negatives allow pieces there.
  // That fails where a negative can lap a pillar, and lie twice on one cell.
  const laps = grid.pillar && tiles.some((tile) => tile.ways.some((way) => sizeOf(way)[0] > grid.width));
  const sides = (laps ? geometry.cells : cells).flatMap((cell) => geometry.sides[cell]);
  return new Set(repeats(sides.filter((edge) => drawing.covered.has(edge))));
}

/**
 * Returns whether the tiles can put one more piece than negatives on just these cells. Their area must be right.
 * @type {(region: Region, cells: number[], tiles: PanelClue[]) => boolean}
 */
export function tilesFit(region, cells, tiles) {
  const { geometry, rules } = region.panel;
  const grid = /** @type {Grid} */ (geometry.grid);
  const barred = barredEdges(region, grid, cells, tiles);
  const alike = [...grouped(tiles, (tile) => `${tile.kind} ${tile.ways.map(shapeKey).join("/")}`).values()];
  const sorts = alike.map(([tile]) => ({ ways: tile.ways, isNegative: tile.kind === "negative" }));
  /** @type {Map<string, Placement[]>} */
  const known = new Map();

  /** @type {(sort: number, shape: Shape, corner: Point) => Placement[]} */
  function laid(sort, shape, corner) {
    const under = shape.map((square) => cellNumber(grid, plus(square, corner)));
    if (!rules.negatives_overhang && under.some((cell) => cell < 0)) return [];
    const spans = shape.flatMap(([x, y], index) => {
      /** @type {(other: number[], side: number) => number[]} */
      const toward = ([otherX, otherY], side) => {
        const other = under[shape.findIndex((square) => square[0] === otherX && square[1] === otherY)];
        return under[index] >= 0 && other >= 0 ? [geometry.sides[under[index]][side]] : [];
      };
      return [...toward([x + 1, y], 1), ...toward([x, y + 1], 2)];
    });
    return [{ sort, cells: under, spans: spans.filter((edge) => barred.has(edge)) }];
  }

  /** @type {(sort: number, cell: number) => Placement[]} */
  function covering(sort, cell) {
    const [key, at] = [`${sort} ${cell}`, squareNumbered(grid, cell)];
    const found =
      known.get(key) ?? sorts[sort].ways.flatMap((way) => way.flatMap((s) => laid(sort, way, minus(at, s))));
    known.set(key, found);
    return found;
  }

  /** @type {(balance: Balance) => Placement[]} */
  function options({ owed, stock }) {
    const left = range(sorts.length).filter((sort) => stock[sort]);
    // Settle an overlap first, since few negatives can; then go in reading order.
    const overlaps = [...owed.keys()].filter((cell) => Number(owed.get(cell)) < 0);
    const cell = least(overlaps.length ? overlaps : owed.keys(), (each) => each);
    // With nothing owed, whatever is left must cancel by shape, anywhere.
    if (cell === undefined) return left.length ? geometry.cells.flatMap((each) => covering(left[0], each)) : [];
    return left.filter((sort) => sorts[sort].isNegative === overlaps.length > 0).flatMap((s) => covering(s, cell));
  }

  /** @type {(balance: Balance, placement: Placement) => Balance[]} */
  function after(balance, { sort, cells: under, spans }) {
    const change = sorts[sort].isNegative ? 1 : -1;
    const stock = balance.stock.map((count, each) => count - Number(each === sort));
    const relief = sum(sorts.map(({ ways, isNegative }, each) => (isNegative ? stock[each] * ways[0].length : 0)));
    const owed = tallied(balance.owed, under, change);
    const beside = new Set(under.flatMap((cell) => geometry.sides[cell] ?? []).filter((edge) => barred.has(edge)));
    const slack = tallied(balance.slack, change > 0 ? beside : spans, change);
    return shortfall(owed) > relief || (!relief && shortfall(slack)) ? [] : [{ owed, stock, slack }];
  }

  const seen = new Set();
  const owed = tallied(new Map(), cells, 1);
  /** @type {Balance[]} */
  const todo = [{ owed, stock: alike.map((same) => same.length), slack: new Map() }];
  for (let balance = todo.pop(); balance; balance = todo.pop()) {
    if (!balance.owed.size && !sum(balance.stock)) return true;
    const key = [balance.owed, balance.slack].map((tally) => [...tally].sort((a, b) => a[0] - b[0]).join()).join("/");
    if (seen.size === seen.add(`${balance.stock}/${key}`).size) continue;
    region.tick();
    const from = balance;
    const next = options(from).flatMap((placement) => after(from, placement));
    todo.push(...next.sort((a, b) => shortfall(a.owed) - shortfall(b.owed)).reverse());
  }
  return false;
}
