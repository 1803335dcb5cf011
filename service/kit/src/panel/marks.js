// What is marked on a panel: the player's notes, a hint, and faults.

import { range } from "../lists.js";
import { svg } from "../player/dom.js";
import { plus } from "../shapes.js";
import { MARGIN, times } from "./canvas.js";
import { discsAt } from "./picture.js";

/** @import { Fact, Marks } from "../player/types.js" */
/** @import { Canvas } from "./canvas.js" */

/** @type {(canvas: Canvas, places: string[]) => number[]} */
export const spotsOf = (canvas, places) => places.flatMap((place) => canvas.panel.geometry.spots.get(place) ?? []);

/** @type {(canvas: Canvas, spots: number[], kind: string) => SVGElement[]} */
export const ringsAround = (canvas, spots, kind) =>
  [...new Set(spots)].flatMap((spot) =>
    discsAt(canvas, spot, canvas.panel.geometry.isCell(spot) ? 41 : 25, `ring ${kind}`),
  );

/** @type {(canvas: Canvas, cell: number, isLight: boolean) => SVGElement} */
function shadeOf(canvas, cell, isLight) {
  const { sides, ends } = canvas.panel.geometry;
  const corners = [...new Set(sides[cell].flatMap((edge) => ends[edge]))].map((node) =>
    canvas.toward(cell, canvas.points[node]),
  );
  corners.sort((a, b) => Math.atan2(...a) - Math.atan2(...b));
  const points = corners.map((corner) => plus(canvas.points[cell], times(corner, 0.78))).join(" ");
  return svg("polygon", { points, class: isLight ? "light" : "dark" });
}

/**
 * Returns the picture of some facts: a stripe on an edge that the line takes, a cross on one that it avoids, and a
 * light or dark "shade" in a cell.
 * @type {(canvas: Canvas, facts: Fact[], kind: string) => SVGElement}
 */
export function factsPicture(canvas, facts, kind) {
  const { geometry } = canvas.panel;
  const parts = facts.flatMap(([what, at, holds]) =>
    spotsOf(canvas, [at]).flatMap((spot) => {
      if (geometry.isCell(spot)) return shadeOf(canvas, spot, holds);
      const crosses = canvas.copies(spot).map((point) => `M${point}m-7-7l14 14m0-14l-14 14`);
      if (!holds) return svg("path", { d: crosses.join(""), class: "cross" });
      if (what !== "line") return discsAt(canvas, spot, 12);
      return svg("path", { d: geometry.ends[spot].map((node) => canvas.stroke(spot, node)).join("") });
    }),
  );
  return svg("g", { class: `facts ${kind}` }, parts);
}

/** @type {(canvas: Canvas, spot: number, text: string, shift?: number) => SVGElement} */
export function badgeAt(canvas, spot, text, shift = 0) {
  const [x, y] = plus(canvas.points[spot], [shift, 8 - shift]);
  return svg("text", { x, y, class: "letter badge" }, text);
}

/**
 * Returns a hint's marks, with the names of places, since its words use them: a grid's along its sides.
 * @type {(canvas: Canvas, marks: Marks) => SVGElement[]}
 */
export function hintPictures(canvas, marks) {
  const { clues = [], facts = [], consequences = [], rival = [], argument = [], focus = [], areas = [] } = marks;
  if (!Object.keys(marks).length) return [];
  const { grid, names } = canvas.panel.geometry;
  const ringed = [...clues.flatMap((clue) => canvas.panel.clues[clue]?.spot ?? []), ...spotsOf(canvas, focus)];
  const found = argument.length ? [] : [...facts, ...consequences];
  const supposed = [...rival, ...argument.flat()];
  /** @param {Fact[]} some */
  const spotsIn = (some) =>
    spotsOf(
      canvas,
      some.map(([, at]) => at),
    );
  const letters = (argument.length ? [rival, ...argument] : []).flatMap((some, index) =>
    spotsIn(some).map((spot) => badgeAt(canvas, spot, index ? String.fromCharCode(96 + index) : "?", 20)),
  );
  const labels = grid
    ? [
        ...range(grid.columns).map((x) => svg("text", { x: MARGIN + 50 * x, y: 30, class: "axis" }, `${x}`)),
        ...range(2 * grid.height + 1).map((y) => svg("text", { x: 22, y: MARGIN + 50 * y + 7, class: "axis" }, `${y}`)),
      ]
    : [...new Set([...ringed, ...spotsIn([...found, ...supposed])])].map((spot) =>
        badgeAt(canvas, spot, names[spot], -26),
      );
  return [
    factsPicture(
      canvas,
      areas.flatMap((cells, index) => cells.map((cell) => /** @type {Fact} */ (["shade", cell, !index]))),
      "area",
    ),
    factsPicture(canvas, found, "found"),
    factsPicture(canvas, supposed, "rival"),
    ...ringsAround(canvas, ringed, "hinted"),
    ...letters,
    ...labels,
  ];
}
