// A panel's picture, and the line on it.

import { svg } from "../player/dom.js";
import { MARGIN } from "./canvas.js";
import { colorLetters, glyphOf } from "./glyphs.js";

/** @import { Canvas } from "./canvas.js" */

/** @type {(canvas: Canvas, spot: number, r: number, kind?: string) => SVGElement[]} */
export const discsAt = (canvas, spot, r, kind) =>
  canvas.copies(spot).map(([cx, cy]) => svg("circle", { cx, cy, r, class: kind }));

/**
 * Returns the picture, with these layers under and over its clues.
 * @type {(canvas: Canvas, under: SVGElement[], over?: SVGElement[], glyphs?: Record<string, string>) => SVGSVGElement}
 */
export function panelPicture(canvas, under, over = [], glyphs = {}) {
  const { panel, size, girth } = canvas;
  const letters = colorLetters(panel);
  const shown = panel.clues.filter((clue) => clue.kind !== "break");
  const clues = shown.flatMap((clue) =>
    canvas
      .copies(clue.spot)
      .map((point) =>
        svg(
          "g",
          { transform: `translate(${point})` },
          glyphOf(clue, glyphs[panel.geometry.names[clue.spot]]),
          letters.has(clue) && svg("text", { class: "letter", x: 25, y: 33 }, letters.get(clue)),
        ),
      ),
  );
  const [cut, middle] = [MARGIN + girth, size[1] / 2 - 14];
  const chevrons = svg("path", {
    class: "chevrons",
    d: `M${cut + 30} ${middle}l12 14l-12 14M${MARGIN - 30} ${middle}l-12 14l12 14`,
  });
  const face = svg("rect", { class: "face", x: 4, y: 4, width: size[0] - 8, height: size[1] - 8, rx: 18 });
  return svg(
    "svg",
    { class: "panel", viewBox: `0 0 ${size}` },
    face,
    trackPicture(canvas),
    under,
    clues,
    girth > 0 && chevrons,
    over,
  );
}

/** @param {Canvas} canvas */
function trackPicture(canvas) {
  const { geometry, clues, starts, ends } = canvas.panel;
  const broken = new Set(clues.filter((clue) => clue.kind === "break").map((clue) => clue.spot));
  const edges = geometry.edges.filter((edge) => !geometry.missing.has(edge));
  /** @type {(some: number[], share: number) => string} */
  const strokes = (some, share) =>
    some.flatMap((edge) => geometry.ends[edge].map((node) => canvas.stroke(node, edge, share))).join("");
  const whole =
    strokes(
      edges.filter((edge) => !broken.has(edge)),
      1,
    ) + strokes([...broken], 0);
  return svg(
    "g",
    { class: "track" },
    svg("path", { d: whole + ends.map((end) => canvas.nub(end)).join("") }),
    svg("path", { d: strokes([...broken], 0.7), class: "stubs" }),
    starts.flatMap((start) => discsAt(canvas, start, 26)),
  );
}

/**
 * Returns the line along a route, as far as `reach` steps of it, which need not be whole; and its twin.
 * @type {(canvas: Canvas, route: number[], reach?: number) => SVGElement[]}
 */
export function linePictures(canvas, route, reach = route.length - 1) {
  if (!route.length) return [];
  const { mirror, ends } = canvas.panel;
  /** @type {Record<string, number[]>} */
  const lines = mirror ? { "line twin": route.map((spot) => mirror[spot]), "line own": route } : { line: route };
  return Object.entries(lines).map(([kind, spots]) => {
    const steps = spots.slice(1, Math.ceil(reach) + 1);
    let d = steps.map((spot, index) => canvas.stroke(spots[index], spot, Math.min(1, reach - index))).join("");
    if (ends.includes(spots[reach])) d += canvas.nub(spots[reach]);
    const dashes = kind === "line twin" && svg("path", { d, class: "dashes" });
    return svg("g", { class: kind }, svg("path", { d }), discsAt(canvas, spots[0], 26), dashes);
  });
}
