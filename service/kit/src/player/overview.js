// The list of a pack's puzzles, by chapter, with a tick on each that is solved.

import { isObject } from "../records.js";
import { sortOf } from "./boards.js";
import { button, html } from "./dom.js";

/** @import { PuzzleRecord } from "../../puzzlesmith.mjs" */

/** @param {PuzzleRecord} record */
export const gradeOf = ({ difficulty }) => (isObject(difficulty) ? String(difficulty.grade ?? "") : "");

/** @param {PuzzleRecord} record */
export const chapterOf = ({ chapter }) => (["string", "number"].includes(typeof chapter) ? String(chapter) : "");

/** @type {(records: PuzzleRecord[], solved: boolean[], current: number, play: (index: number) => void) => HTMLElement} */
export function packOverview(records, solved, current, play) {
  const node = html("div", { class: "overview" });
  records.forEach((record, index) => {
    if (chapterOf(record) !== (index ? chapterOf(records[index - 1]) : "")) {
      node.append(html("h3", {}, chapterOf(record) || "More puzzles"));
    }
    const about = [sortOf(record), gradeOf(record)].filter(Boolean);
    const label = [
      html("b", {}, `${solved[index] ? "✓ " : ""}${index + 1}`),
      ...about.map((each) => html("small", {}, each)),
    ];
    node.append(
      button(label, () => play(index), {
        class: solved[index] && "solved",
        "data-start": index === current,
        "aria-current": index === current,
      }),
    );
  });
  return node;
}
