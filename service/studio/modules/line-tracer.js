// A panel on which a setter draws the intended line, as a player would.

import { panelBoard } from "../../kit/src/panel/board.js";
import { readPanel } from "../../kit/src/panel/panel.js";
import { html, styledShadow } from "../../kit/src/player/dom.js";

/** @import { Answer, PuzzleRecord } from "../../kit/puzzlesmith.mjs" */

/**
 * Returns the panel's element. `drawn` is given each line that reaches an end.
 * @type {(record: PuzzleRecord, drawn: (line: Answer) => void) => HTMLElement}
 */
export function lineTracer(record, drawn) {
  const board = panelBoard(readPanel(record), {
    record,
    extras: {},
    saved: () => null,
    changed: () => board.draw({}, []),
    submit: () => drawn(board.answer()),
    say() {},
    isSolved: () => false,
  });
  board.draw({}, []);
  const host = html("div");
  styledShadow(host).append(html("div", { class: "player" }, html("div", { class: "stage" }, board.node)));
  return host;
}
