// A line, as an answer (places) and as a path (every node and edge that it covers, as spots).

import { fault, readList, unexpected } from "../records.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Panel } from "./panel.js" */

/** @typedef {ReturnType<typeof drawingOf>} Drawing */

/** @param {unknown} answer */
export function readLine(answer) {
  return readList(answer, "answer", (place, field) => {
    const text = Array.isArray(place) ? place.join() : place;
    if (typeof text === "string" && /^(-?\d+,-?\d+|[nec]\d+)$/.test(text)) return text;
    throw unexpected(field, 'a place such as "2,0"', place);
  });
}

/**
 * Returns the path through these places, or why there is none. Edges may be listed but need not be.
 * @type {(geometry: Geometry, places: readonly string[]) => number[] | Fault}
 */
export function pathOf(geometry, places) {
  if (!places.length) return fault("line-empty", [], "the line has no places");
  /** @type {number[]} */
  const path = [];
  for (const place of places) {
    const [last, spot] = [path.at(-1), geometry.spots.get(place)];
    if (spot === undefined || geometry.isCell(spot)) {
      return fault("line-off-track", [place], "this is not a node or an edge of the board");
    }
    if (last !== undefined) {
      const edge = geometry.edgeBetween(last, spot);
      if (edge !== undefined) path.push(edge);
      else if (!geometry.touching[last].includes(spot)) {
        return fault("line-jumps", [geometry.names[last], place], "no edge joins these; list each node passed");
      }
    }
    path.push(spot);
  }
  return path;
}

/**
 * Returns the start, each node and the end; and an edge only where an earlier one joins the same two nodes.
 * @type {(geometry: Geometry, path: readonly number[]) => string[]}
 */
export function placesAlong(geometry, path) {
  /** @type {(spot: number, index: number) => boolean} */
  const isImplied = (spot, index) =>
    index > 0 && geometry.isEdge(spot) && geometry.edgeBetween(path[index - 1], path[index + 1]) === spot;
  return path.filter((spot, index) => !isImplied(spot, index)).map((spot) => geometry.names[spot]);
}

/**
 * Returns the path laid on its board, with the second line if there is one.
 * @param {Panel} panel
 * @param {number[]} path
 */
export function drawingOf({ geometry, mirror }, path) {
  const own = new Set(path);
  const twin = new Set(mirror ? path.map((spot) => mirror[spot]) : []);
  const covered = new Set([...own, ...twin]);
  const walls = new Set(covered);
  // An edge on which the player's line starts or ends is only half drawn, and separates nothing.
  for (const tip of [path[0], path[path.length - 1]]) if (geometry.isEdge(tip) && !twin.has(tip)) walls.delete(tip);
  return { path, own, twin, covered, walls };
}
