// The rules that a panel uses, each beside a small solved example.

import { withAttributes } from "../player/dom.js";
import { RULE_EXAMPLES, SYMBOL_KINDS } from "../tables.js";
import { Canvas } from "./canvas.js";
import { colorLetters } from "./glyphs.js";
import { pathOf } from "./line.js";
import { readPanel } from "./panel.js";
import { linePictures, panelPicture } from "./picture.js";

/** @import { Rule } from "../player/types.js" */
/** @import { Panel } from "./panel.js" */

/** @param {string} name */
function examplePicture(name) {
  if (!Object.hasOwn(RULE_EXAMPLES, name)) return undefined;
  const canvas = new Canvas(readPanel(RULE_EXAMPLES[name]));
  const path = /** @type {number[]} */ (pathOf(canvas.panel.geometry, RULE_EXAMPLES[name].solution));
  return withAttributes(panelPicture(canvas, linePictures(canvas, path)), { "aria-hidden": true });
}

/**
 * Returns what the panel's rule set adds to a kind's own rule.
 * @type {(panel: Panel) => Record<string, string>}
 */
const finePrint = ({ rules }) => ({
  piece: rules.line_through_pieces ? "" : "The line may not run through a piece.",
  negative: `If nothing is left, the region may be any shape${rules.shapeless_zero ? "; and equal areas cancel, whatever their shapes" : ""}. Pieces may ${rules.negatives_overhang ? "" : "not "}hang off the board.`,
  eliminator: [
    rules.eliminators_cancel ? "Two that have nothing to cancel cancel each other." : "",
    rules.eliminated_are_mates ? "It still counts for stars, and so does all that it cancels, except a star." : "",
  ].join(" "),
});

/** @type {(panel: Panel, own: Record<string, string>) => Rule[]} */
export function panelRules(panel, own) {
  const { geometry, symmetry, clues, starts, ends } = panel;
  const hasChoice = starts.length + ends.length > (symmetry ? 4 : 2);
  const isDotLettered = [...colorLetters(panel).keys()].map((clue) => !clue.inCell);
  /** @type {Record<string, string | false | undefined>} */
  const texts = {
    "The line": `Draw one line from a round start to a stub at an end${hasChoice ? ", and find out which to use" : ""}. It may not touch itself. It cuts the board into regions.`,
    Symmetry: symmetry && "A dotted twin mirrors your line. The two may not touch, and both count for every rule.",
    "Lettered dots":
      isDotLettered.includes(true) && "One line must take the blue dots (B), and the other the yellow (Y).",
    Pillars:
      geometry.grid?.pillar && "The left and right edges are the same edge. Go off one side to come back on the other.",
    Holes:
      geometry.cells.some((cell) => geometry.outside.has(cell)) &&
      "A cell that is open to the outside is in no region.",
  };
  for (const kind of new Set([...Object.keys(SYMBOL_KINDS), ...Object.keys(own)])) {
    const text = `${own[kind] ?? SYMBOL_KINDS[kind].rule} ${finePrint(panel)[kind] ?? ""}`.trim();
    texts[`${kind[0].toUpperCase()}${kind.slice(1)}s`] = clues.some((clue) => clue.kind === kind) && text;
  }
  texts.Letters =
    isDotLettered.includes(false) && "A letter names a symbol's color: the same letter is the same color.";
  return Object.entries(texts).flatMap(([name, text]) => (text ? { name, text, picture: examplePicture(name) } : []));
}
