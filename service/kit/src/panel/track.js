// Where a line may go next: toward a pointer, or by a key.

import { least } from "../lists.js";
import { ARROW_STEPS } from "../player/dom.js";
import { dot, lengthOf } from "./canvas.js";

/** @import { Point } from "../shapes.js" */
/** @import { Canvas } from "./canvas.js" */

/** @typedef {{keys: string[], spot: number, path: number[]}} KeyMove its first spot, and the path that it leaves */

export class Track {
  /** @param {Canvas} canvas */
  constructor(canvas) {
    const { geometry, clues, mirror } = canvas.panel;
    const barred = [...geometry.missing, ...clues.filter((clue) => clue.kind === "break").map((clue) => clue.spot)];
    this.canvas = canvas;
    this.barred = new Set([...barred, ...barred.flatMap((spot) => mirror?.[spot] ?? []), ...geometry.cells]);
  }

  /**
   * Returns the spots to which the line can go on, without meeting itself or its twin.
   * @param {number[]} path
   */
  waysOn(path) {
    const { geometry, mirror } = this.canvas.panel;
    return geometry.touching[path[path.length - 1]].filter(
      (spot) =>
        !this.barred.has(spot) &&
        !path.includes(spot) &&
        mirror?.[spot] !== spot &&
        !path.includes(mirror?.[spot] ?? -1),
    );
  }

  /**
   * Returns as much of a stored line as can be drawn.
   * @param {unknown[]} places
   */
  restored(places) {
    const { geometry, starts } = this.canvas.panel;
    /** @type {number[]} */
    const path = [];
    for (const spot of places.map((place) => geometry.spots.get(String(place)) ?? -1)) {
      if (!(path.length ? this.waysOn(path) : starts).includes(spot)) break;
      path.push(spot);
    }
    return path;
  }

  /**
   * Returns the path once its head has slid toward the point; and the route to show, with how far along it to draw.
   * @param {number[]} start
   * @param {Point} point
   */
  slid(start, point) {
    const [{ canvas }, path] = [this, [...start]];
    const neighbors = () => [...this.waysOn(path), ...path.slice(-2, -1)];
    for (;;) {
      const next = canvas.nearest(neighbors(), point, canvas.gap(path[path.length - 1], point) - 1);
      if (next === undefined) break;
      if (next === path.at(-2)) path.pop();
      else path.push(next);
    }
    const [head, whole] = [path[path.length - 1], path.length - 1];
    /** @param {number} spot */
    const pull = (spot) => {
      const way = canvas.toward(head, canvas.points[spot]);
      return dot(way, canvas.toward(head, point)) / dot(way, way);
    };
    const lean = least(neighbors(), (spot) => -pull(spot));
    const share = lean === undefined ? 0 : Math.min(0.5, pull(lean));
    if (lean === undefined || !(share > (canvas.panel.ends.includes(head) ? 0.3 : 0)))
      return { path, route: path, reach: whole };
    return lean === path.at(-2)
      ? { path, route: path, reach: whole - share }
      : { path, route: [...path, lean], reach: whole + share };
  }

  /**
   * Returns the path less its last edge.
   * @param {number[]} path
   */
  stepBack(path) {
    const { geometry } = this.canvas.panel;
    return path.slice(0, path.length > 2 && geometry.isEdge(path[path.length - 2]) ? -2 : -1);
  }

  /**
   * Returns the moves that keys can make. Each way on has a digit, and the arrow that points most nearly along it if a
   * better way has not taken that. An arrow that is left over may lead back.
   * @type {(path: number[]) => KeyMove[]}
   */
  keyMoves(path) {
    const { canvas } = this;
    const { geometry, ends } = canvas.panel;
    const onward = this.waysOn(path).flatMap((spot) => {
      const stops = !geometry.isEdge(spot) || ends.includes(spot);
      const rest = stops ? [[]] : this.waysOn([...path, spot]).map((node) => [node]);
      return rest.map((nodes) => ({ spot, path: [...path, spot, ...nodes] }));
    });
    const moves = onward.map((move, index) => ({ ...move, keys: [String(index + 1)] }));
    const back = path.slice(-2, -1).map((spot) => ({ spot, path: this.stepBack(path), keys: ["Backspace"] }));
    const free = new Set(Object.keys(ARROW_STEPS));
    for (const group of [moves, back]) {
      const pairs = group.flatMap((move) => {
        const way = canvas.toward(path[path.length - 1], canvas.points[move.spot]);
        return [...free].map((key) => ({ move, key, aim: dot(way, ARROW_STEPS[key]) / lengthOf(way) }));
      });
      for (const { move, key, aim } of pairs.sort((a, b) => b.aim - a.aim)) {
        if (aim > 0.3 && move.keys.length === 1 && free.delete(key)) move.keys.unshift(key);
      }
    }
    return [...moves, ...back];
  }
}
