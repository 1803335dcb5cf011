// How each clue of a panel looks, as in `puzzles/witness/symbols/`.

import { range } from "../lists.js";
import { svg } from "../player/dom.js";
import { hashOf } from "../player/memory.js";
import { sizeOf } from "../shapes.js";
import { DOT_FILLS, SYMBOL_COLORS, SYMBOL_KINDS } from "../tables.js";

/** @import { Panel, PanelClue } from "./panel.js" */

/**
 * Returns the color for CSS. A name is the user's text, so an unknown one only picks a hue.
 * @param {string} color
 */
function paintOf(color) {
  if (Object.hasOwn(SYMBOL_COLORS, color)) return SYMBOL_COLORS[color];
  const digits = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/.exec(color);
  return digits ? `#${digits[1]}` : `hsl(${parseInt(hashOf(color).slice(-4), 16) % 360} 100% 65%)`;
}

/** @param {number[]} radii */
const ringOf = (radii) =>
  radii.map((r, i) => [Math.cos, Math.sin].map((f) => r * f((2 * Math.PI * i) / radii.length))).join(" ");

/** @type {(clue: PanelClue, paint: string) => SVGElement} */
function tileGlyph({ kind, shape, turn }, paint) {
  if (!shape.length) return svg("circle", { r: 6, fill: paint });
  const [wide, tall] = sizeOf(shape);
  const pitch = Math.min(21, (turn ? 60 : 68) / Math.max(wide, tall));
  const side = pitch * (kind === "negative" ? 0.62 : 0.84);
  const corners = shape.map(([x, y]) => [x - (wide - 1) / 2, y - (tall - 1) / 2].map((at) => pitch * at - side / 2));
  const d = corners.map((corner) => `M${corner}h${side}v${side}h${-side}z`).join("");
  const look = kind === "negative" ? { fill: "none", stroke: paint, "stroke-width": pitch * 0.22 } : { fill: paint };
  return svg("path", { d, transform: turn && "rotate(-15)", ...look });
}

/** @type {(clue: PanelClue, paint: string) => SVGElement} */
function triangleGlyph({ count }, fill) {
  const across = count < 4 ? count : Math.ceil(Math.sqrt(count));
  const tips = range(count).map((index) => {
    const row = Math.floor(index / across);
    const length = Math.min(across, count - row * across);
    return [23 * ((index % across) - (length - 1) / 2), 22 * (row - (Math.ceil(count / across) - 1) / 2) - 9];
  });
  return svg("path", { d: tips.map((tip) => `M${tip}l10 17.5h-20z`).join(""), fill });
}

/** @type {Record<string, (clue: PanelClue, paint: string) => SVGElement>} */
const GLYPHS = {
  dot: ({ color }) =>
    svg("polygon", { points: ringOf(Array(6).fill(9.5)), fill: DOT_FILLS[color], class: "dot", "data-color": color }),
  square: (_, fill) => svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 11, fill }),
  star: (_, fill) => svg("polygon", { points: ringOf(range(16).map((index) => (index % 2 ? 17.5 : 24))), fill }),
  eliminator: (_, stroke) => svg("path", { d: "M0 4V-17M0 4L18 15M0 4L-18 15", stroke, "stroke-width": 9 }),
  triangle: triangleGlyph,
  piece: tileGlyph,
  negative: tileGlyph,
};

/**
 * Returns a clue's picture, centered on the origin. A user's own SVG is shown as an image, in which no script runs.
 * @type {(clue: PanelClue, own?: string) => SVGElement}
 */
export function glyphOf(clue, own) {
  if (own)
    return svg("image", {
      x: -50,
      y: -50,
      width: 100,
      height: 100,
      href: `data:image/svg+xml,${encodeURIComponent(own)}`,
    });
  if (Object.hasOwn(GLYPHS, clue.kind)) return GLYPHS[clue.kind](clue, paintOf(clue.color));
  return svg("text", { class: "letter", y: 6 }, clue.kind.slice(0, 7));
}

/**
 * Returns a letter for each clue whose color matters and could be mistaken, which black and white cannot.
 * @param {Panel} panel
 */
export function colorLetters({ clues, symmetry, rules }) {
  const hasStars = clues.some((clue) => clue.kind === "star");
  const lettered = clues.filter(
    ({ kind, inCell, color }) =>
      !["black", "white", "invisible"].includes(color) &&
      (inCell ? hasStars || SYMBOL_KINDS[kind]?.color === null : kind === "dot" && symmetry && rules.dot_colors),
  );
  /** @type {Map<string, string>} */
  const letters = new Map();
  for (const color of [...new Set(lettered.map((clue) => clue.color))].sort()) {
    const initials = /^\p{L}/u.test(color) ? [color[0].toUpperCase(), color[0].toUpperCase() + color.slice(1, 2)] : [];
    const taken = [...letters.values(), "O"]; // beside triangles, that would read as a count
    letters.set(color, initials.find((each) => !taken.includes(each)) ?? String(letters.size + 1));
  }
  return new Map(lettered.map((clue) => [clue, letters.get(clue.color)]));
}
