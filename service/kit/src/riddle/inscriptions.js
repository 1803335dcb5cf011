// A riddle's inscriptions as a list that can be ticked, and its faults in their words.

import { html, withAttributes } from "../player/dom.js";
import { asSentence, printedClues } from "./sentences.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Marks } from "../player/types.js" */
/** @import { Riddle } from "./riddle.js" */

/** @param {Fault} fault */
const clueBlamed = (fault) => Number(/^clues\[(\d+)\]/.exec(fault.message)?.[1]);

/**
 * @param {Riddle} riddle
 * @param {(index: number) => void} tick
 */
export function inscriptionList(riddle, tick) {
  const printed = printedClues(riddle);
  const boxes = printed.map((_, index) => html("input", { type: "checkbox", onchange: () => tick(index) }));
  const items = printed.map(({ text }, index) =>
    html("li", {}, html("label", {}, boxes[index], html("b", {}, `${index + 1}.`), html("span", {}, text))),
  );
  const question = riddle.grid?.question && html("p", {}, riddle.grid.question);
  const node = html("div", { class: "inscriptions" }, html("ol", { "aria-label": "Clues" }, items), question);
  return {
    node,
    items,
    printed,
    /** @type {(ticks: boolean[], marks: Marks, faults: Fault[]) => void} */
    draw(ticks, { clues: hinted = [] }, faults) {
      const broken = faults.map(clueBlamed);
      printed.forEach(({ clues }, index) => {
        boxes[index].checked = Boolean(ticks[index]);
        /** @param {number[]} some */
        const states = (some) => clues.some((clue) => some.includes(clue));
        withAttributes(items[index], { class: states(broken) ? "fault" : states(hinted) ? "hinted" : null });
      });
      const marked = items.find((item) => item.className);
      if (marked) node.scrollTop = marked.offsetTop - items[0].offsetTop;
    },
    /** @param {Fault} fault */
    tell(fault) {
      const index = printed.findIndex(({ clues }) => clues.includes(clueBlamed(fault)));
      return index < 0 ? asSentence(fault.message) : `Clue ${index + 1} does not hold: “${printed[index].text}”`;
    },
  };
}
