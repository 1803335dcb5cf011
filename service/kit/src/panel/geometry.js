// A board as a graph of numbered spots. A spot is a node, an edge or a cell, and a place is its name in a record.

import { ascending, range, sum } from "../lists.js";
import { readFlag, readList, readObject, readText, readWhole, unexpected } from "../records.js";
import { placeOf, readPoint } from "../shapes.js";

/** @import { Point } from "../shapes.js" */

/** @typedef {{width: number, height: number, pillar: boolean, columns: number}} Grid columns are the lattice's */

const MAX_SIDE = 40;

export class Geometry {
  /**
   * @param {string[]} names
   * @param {Point[]} points
   * @param {number[][]} ends an edge's two nodes; nothing for other spots
   * @param {number[][]} sides a cell's edges, in order round it; nothing for other spots
   * @param {string[]} missing
   * @param {Grid | null} grid
   */
  constructor(names, points, ends, sides, missing, grid) {
    this.names = names;
    this.points = points;
    this.ends = ends;
    this.sides = sides;
    this.grid = grid;
    this.spots = new Map(names.map((name, spot) => [name, spot]));
    this.missing = new Set(missing.map((place) => this.spotAt(place, "board.missing")));
    this.edges = range(names.length).filter((spot) => this.isEdge(spot));
    this.cells = range(names.length).filter((spot) => this.isCell(spot));
    /** An edge's cells and then its nodes; a node's or a cell's edges. */
    this.touching = sides.map((edges) => [...edges]);
    for (const cell of this.cells) for (const edge of sides[cell]) this.touching[edge].push(cell);
    for (const edge of this.edges) {
      this.touching[edge].push(...ends[edge]);
      for (const node of ends[edge]) this.touching[node].push(edge);
    }
    /** The missing edges that lead to the outside, and the cells that they open. */
    this.outside = new Set([...this.missing].filter((edge) => this.touching[edge].length < 4));
    for (const spot of this.outside) {
      for (const near of this.touching[spot]) if (this.isCell(near) || this.missing.has(near)) this.outside.add(near);
    }
  }

  /** @param {number} spot */
  isEdge(spot) {
    return this.ends[spot].length > 0;
  }

  /** @param {number} spot */
  isCell(spot) {
    return this.sides[spot].length > 0;
  }

  /** @type {(place: unknown, field: string) => number} */
  spotAt(place, field) {
    const spot = this.spots.get(readText(place, field));
    if (spot === undefined) throw unexpected(field, "a place on the board", place);
    return spot;
  }

  /**
   * Returns the node at the other end of an edge.
   * @type {(edge: number, node: number) => number}
   */
  across(edge, node) {
    return sum(this.ends[edge]) - node;
  }

  /**
   * Returns the first edge that joins two nodes, if any does.
   * @type {(from: number, to: number) => number | undefined}
   */
  edgeBetween(from, to) {
    return this.isEdge(from) ? undefined : this.touching[from].find((edge) => this.across(edge, from) === to);
  }

  /** @param {Iterable<number>} spots */
  places(spots) {
    return ascending(spots).map((spot) => this.names[spot]);
  }
}

/** @param {unknown} value */
export function readBoard(value) {
  const board = readObject(value, "board");
  return board.nodes ? graphGeometry(board) : gridGeometry(board);
}

/** @param {Record<string, unknown>} board */
function gridGeometry(board) {
  const pillar = readFlag(board.pillar ?? false, "board.pillar");
  const width = readWhole(board.width, "board.width", Number(pillar), MAX_SIDE);
  const height = readWhole(board.height, "board.height", 0, MAX_SIDE);
  const columns = 2 * width + Number(!pillar);
  /** @type {Point[]} */
  const points = range(columns * (2 * height + 1)).map((spot) => [spot % columns, Math.floor(spot / columns)]);
  const around = points.map(([x, y], spot) => [
    spot - columns,
    y * columns + ((x + 1) % columns),
    spot + columns,
    spot - 1,
  ]);
  const sides = points.map(([x, y], spot) => (x % 2 && y % 2 ? around[spot] : []));
  const ends = points.map(([x, y], spot) => {
    const [north, east, south, west] = around[spot];
    return x % 2 === y % 2 ? [] : x % 2 ? [west, east] : [north, south];
  });
  const missing = readList(board.missing ?? [], "board.missing", readText);
  return new Geometry(points.map(placeOf), points, ends, sides, missing, { width, height, pillar, columns });
}

/** @param {Record<string, unknown>} board */
function graphGeometry(board) {
  const nodes = readList(board.nodes, "board.nodes", readPoint);
  /** @type {(count: number) => (value: unknown, field: string) => number[]} */
  const positionsBelow = (count) => (value, field) =>
    readList(value, field, (item, own) => readWhole(item, own, 0, count - 1));
  const edges = readList(board.edges, "board.edges", positionsBelow(nodes.length));
  const cells = readList(board.cells ?? [], "board.cells", positionsBelow(edges.length));
  if (edges.some((pair) => pair.length !== 2)) throw unexpected("board.edges", "pairs of nodes", edges);
  const rings = cells.map((own) => inRingOrder(own, edges).map((edge) => nodes.length + edge));
  const points = [...nodes, ...edges.map((pair) => middleOf(pair.map((node) => nodes[node])))];
  points.push(...rings.map((ring) => middleOf(ring.map((edge) => points[edge]))));
  const names = [nodes, edges, cells].flatMap((part, sort) => part.map((_, index) => `${"nec"[sort]}${index}`));
  const ends = points.map((_, spot) => edges[spot - nodes.length] ?? []);
  const sides = points.map((_, spot) => rings[spot - nodes.length - edges.length] ?? []);
  return new Geometry(names, points, ends, sides, [], null);
}

/** @type {(points: Point[]) => Point} */
const middleOf = (points) => [
  sum(points.map(([x]) => x)) / points.length,
  sum(points.map(([, y]) => y)) / points.length,
];

/** @type {(cell: number[], edges: number[][]) => number[]} */
function inRingOrder(cell, edges) {
  const ring = cell.slice(0, 1);
  for (let node = edges[ring[0]]?.[1]; ring.length < Math.max(cell.length, 2);) {
    const next = cell.find((edge) => !ring.includes(edge) && edges[edge].includes(node));
    if (next === undefined) throw unexpected("board.cells", "edges that form one ring", cell);
    ring.push(next);
    node = sum(edges[next]) - node;
  }
  return ring;
}
