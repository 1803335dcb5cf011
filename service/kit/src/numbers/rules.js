// The rules of a number puzzle or a tiling.

import { signsPicture } from "../riddle/boards.js";

/** @import { Rule } from "../player/types.js" */
/** @import { NumberPuzzle } from "./numbers.js" */

/** @type {(puzzle: NumberPuzzle) => Rule[]} */
export function numberRules({ family, turn, flip, target }) {
  const allowed = turn
    ? flip
      ? "turned and flipped"
      : "turned, but not flipped"
    : "flipped left to right, but not turned";
  const pieces = {
    name: "Pieces",
    text: turn || flip ? `They may be ${allowed}.` : "They may not be turned or flipped.",
  };
  if (family === "tiling")
    return [{ name: "The aim", text: "Cover every cell with all the pieces, and no overlap." }, pieces];
  const aim =
    target === null ? "for the highest total" : `to reach ${target.toLocaleString("en")}, which is the best there is`;
  return [
    { name: "The aim", text: `Lay pieces on the board, with no overlap, ${aim}. You may leave some out.` },
    {
      name: "Scores",
      text: "A piece scores the sum of the numbers under it, or their product if that is larger. This one scores 2×3×4 = 24.",
      picture: signsPicture(["234"]),
    },
    pieces,
  ];
}
