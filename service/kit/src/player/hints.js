// Showing a hint: first where to look, then why, and last the steps to a move.

import { factsOf } from "./advice.js";
import { button, html } from "./dom.js";

/** @import { Advice, Board, Marks } from "./types.js" */

/** @typedef {{lines: string[], marks: Marks, buttons: HTMLElement[]}} HintPage */

/**
 * Returns the first page of a hint. Its buttons call `show` with the next, and at the end with null.
 * @type {(advice: Advice, board: Board, show: (page: HintPage | null) => void, isWhole: boolean) => HintPage}
 */
export function hintPage({ summary, steps, wrong }, board, show, isWhole) {
  const rival = wrong ? [wrong] : [];
  if (!steps.length) return { lines: [summary], marks: { rival }, buttons: [] };
  const key = steps.find((step) => !step.isRoutine) ?? steps[0];
  /** @type {(label: string, page: () => HintPage) => HTMLElement} */
  const onward = (label, page) => button(label, () => show(page()), { class: "main", "data-key": "onward" });

  /** @type {(at: number) => HintPage} */
  function stepPage(at) {
    const step = steps[at];
    const isLast = at === steps.length - 1;
    const take = () => {
      if (isLast) show(null);
      board.take(factsOf(step));
      if (!isLast) show(stepPage(at + 1));
    };
    const buttons = [
      at > 0 && button("Back", () => show(stepPage(at - 1)), { "data-key": "back" }),
      steps.length > 1 && html("small", {}, `Step ${at + 1} of ${steps.length}`),
      !isLast && button("Skip", () => show(stepPage(at + 1)), { "data-key": "skip" }),
      !wrong && button("Mark it", take, { class: "main", "data-key": "onward" }),
    ];
    const lines = [...step.text.split(/ (?=\([a-z]\) )/), ...(isWhole && isLast ? [summary] : [])];
    return { lines, marks: step, buttons: buttons.flatMap((each) => each || []) };
  }

  const { clues, focus, areas } = key;
  const why = () => ({
    lines: [key.why],
    marks: { clues, focus, areas },
    buttons: [onward("Show me", () => stepPage(0))],
  });
  if (isWhole) return stepPage(0);
  if (wrong) return { lines: [summary], marks: { rival }, buttons: [onward("Why?", () => stepPage(0))] };
  return { lines: [`${summary} ${key.where}`], marks: { clues, focus }, buttons: [onward("Why?", why)] };
}
