// Where each spot of a panel falls in its picture. A cell of a grid is 100 units across.

import { ascending, least } from "../lists.js";
import { minus, plus } from "../shapes.js";

/** @import { Point } from "../shapes.js" */
/** @import { Panel } from "./panel.js" */

export const MARGIN = 66;

/** @type {Record<string, Point>} in the order in which an end tries them */
const EXITS = { right: [1, 0], left: [-1, 0], top: [0, -1], bottom: [0, 1] };

/** @param {Point} vector */
export const lengthOf = (vector) => Math.hypot(...vector);

/** @type {(vector: Point, factor: number) => Point} */
export const times = ([x, y], factor) => [x * factor, y * factor];

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

export class Canvas {
  /** @param {Panel} panel */
  constructor(panel) {
    const { points, edges, ends, grid } = panel.geometry;
    const lengths = ascending(edges.map((edge) => lengthOf(minus(points[ends[edge][0]], points[ends[edge][1]]))));
    const scale = grid ? 50 : 170 / (lengths[lengths.length >> 1] || 1);
    /** @type {(all: Point[], pick: (a: number, b: number) => number) => Point} */
    const corner = (all, pick) => all.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    const origin = corner(points, Math.min);
    this.panel = panel;
    this.points = points.map((point) => plus(times(minus(point, origin), scale), [MARGIN, MARGIN]));
    /** A pillar is cut open along its first column of nodes, which is shown again on the right. */
    this.girth = grid?.pillar ? grid.width * 100 : 0;
    this.size = plus(corner(this.points, Math.max), [MARGIN + (this.girth ? 50 : 0), MARGIN]);
  }

  /**
   * Returns the short way from a spot to a point, which on a pillar may be across the cut.
   * @type {(spot: number, point: Point) => Point}
   */
  toward(spot, point) {
    const [dx, dy] = minus(point, this.points[spot]);
    return [this.girth ? dx - this.girth * Math.round(dx / this.girth) : dx, dy];
  }

  /** @type {(spot: number, point: Point) => number} */
  gap(spot, point) {
    return lengthOf(this.toward(spot, point));
  }

  /**
   * Returns the spot that is nearest to the point, if any is within reach.
   * @type {(spots: readonly number[], point: Point, reach?: number) => number | undefined}
   */
  nearest(spots, point, reach = Infinity) {
    const spot = least(spots, (each) => this.gap(each, point));
    return spot !== undefined && this.gap(spot, point) <= reach ? spot : undefined;
  }

  /**
   * Returns the one of these spots to which an arrow key leads, or `from` if none lies that way.
   * @type {(spots: readonly number[], from: number, step: Point) => number}
   */
  nextOf(spots, from, step) {
    /** @param {number} spot */
    const cost = (spot) => {
      const way = minus(this.points[spot], this.points[from]);
      const ahead = dot(way, step);
      return ahead > 0 ? lengthOf(way) * (lengthOf(way) / ahead) ** 2 : Infinity;
    };
    return least(spots, cost) ?? from;
  }

  /**
   * Returns where a spot is shown: twice, if it is on a pillar's cut.
   * @param {number} spot
   */
  copies(spot) {
    const point = this.points[spot];
    return this.girth && point[0] === MARGIN ? [point, plus(point, [this.girth, 0])] : [point];
  }

  /**
   * Returns path data for this share of the way from a spot to its neighbor.
   * @type {(from: number, to: number, share?: number) => string}
   */
  stroke(from, to, share = 1) {
    const way = this.toward(from, this.points[to]);
    const shown = this.copies(from).filter(
      ([x]) => !this.girth || (x + way[0] >= MARGIN && x + way[0] <= MARGIN + this.girth),
    );
    return shown.map((point) => `M${point}l${times(way, share)}`).join("");
  }

  /**
   * Returns path data for the stub that marks an end.
   * @param {number} end
   */
  nub(end) {
    const { geometry, starts, exits } = this.panel;
    const open = geometry.touching[end].filter((near) => !geometry.missing.has(near));
    const ways = open.map((near) => this.toward(end, this.points[near]));
    let way = geometry.grid
      ? (EXITS[String(exits[geometry.names[end]])] ?? this.#usualExit(end, ways))
      : widestGap(ways);
    if (geometry.grid && !geometry.isEdge(end) && ways.some((each) => dot(each, way) > 0)) {
      way = times([way[0] + way[1], way[1] - way[0]], 0.75); // it would be hidden under that edge
    }
    return `M${this.points[end]}l${times(way, starts.includes(end) ? 44 : 32)}`;
  }

  /** @type {(end: number, taken: Point[]) => Point} */
  #usualExit(end, taken) {
    const free = Object.values(EXITS).find((way) => taken.every((each) => dot(each, way) <= 0));
    return free ?? (this.panel.geometry.points[end][0] % 2 ? EXITS.top : EXITS.right);
  }
}

/**
 * Returns the direction that is farthest from all of these.
 * @type {(ways: Point[]) => Point}
 */
function widestGap(ways) {
  const angles = ascending(ways.map(([x, y]) => Math.atan2(y, x)));
  const gaps = angles.map((angle, index) => [angle, angles[index + 1] ?? angles[0] + 2 * Math.PI]);
  const [low, high] = least(gaps, ([from, to]) => from - to) ?? [0, 0];
  return [Math.cos((low + high) / 2), Math.sin((low + high) / 2)];
}
