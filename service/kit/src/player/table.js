// The table at which one puzzle is played: its board, its rules, a notepad, and a dock for verdicts, hints and undo.

import { check } from "../check.js";
import { asSentence } from "../riddle/sentences.js";
import { adviceFromRecord } from "./advice.js";
import { boardFor } from "./boards.js";
import { button, focusedNear, focusOn, html, refill } from "./dom.js";
import { hintPage } from "./hints.js";
import { extrasOf, onStorage, storageKey } from "./memory.js";

/** @import { Answer, Fault, PuzzlePlayer, PuzzleRecord } from "../../puzzlesmith.mjs" */
/** @import { HintPage } from "./hints.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Adviser, Board, Seat } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {Memory} memory
 * @property {() => PuzzlePlayer["judge"]} judge
 * @property {Adviser | null} adviser
 * @property {(answer: Answer, first: boolean) => void} solved
 * @property {() => HTMLElement | null} onward returns a button that leads on from a solved puzzle
 * @property {Seat["exits"]} [exits]
 */

const SECONDS_TO_JUDGE = 10;
const MOST_FAULTS_TOLD = 4;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(record: PuzzleRecord, host: Host) => HTMLElement} */
export function tableFor(record, host) {
  const [{ memory }, key, extras] = [host, storageKey(record), extrasOf(record)];
  const [words, actions] = [html("div", { role: "status" }), html("div", { class: "row" })];
  const status = html("div", { class: "status" }, words, actions);
  const adviser = record.family === "tiling" ? null : (host.adviser ?? (extras.hints ? adviceFromRecord : null));
  let turn = 0; // a reply that comes after another move is about a position that is gone

  const board = boardFor({
    record,
    extras,
    exits: host.exits,
    saved: (part) => memory.get(`${part}:${key}`),
    changed,
    submit,
    say: (text) => tell(text && "note", { lines: text ? text.split("\n") : [] }),
    isSolved: () => memory.isSolved(record),
  });

  /** @type {(kind: string, page: Partial<HintPage>, faults?: Fault[]) => void} */
  function tell(kind, { lines = [], marks = {}, buttons = [] }, faults = []) {
    const hadFocus = actions.contains(focusedNear(actions));
    turn++;
    status.dataset.kind = node.dataset.kind = kind;
    refill(
      words,
      lines.map((line) => html("p", {}, line)),
    );
    refill(actions, buttons);
    [undo.ariaDisabled, redo.ariaDisabled] = [board.history.past, board.history.future].map((own) => `${!own.length}`);
    board.draw(marks, faults);
    const marked =
      board.node.querySelector("button:is(.found, .rival), .pad .fault") ?? node.querySelector(".stage > .panel");
    if (kind === "hint" || kind === "bad") uncover(marked, dock);
    if (hadFocus && !actions.contains(focusedNear(actions)))
      focusOn(node, buttons.length ? ".status .main" : "[data-start]");
  }

  /** @param {object} state */
  function changed(state) {
    for (const [part, value] of Object.entries(state)) memory.set(`${part}:${key}`, value);
    const warning = "This browser will not store your progress, so a reload would lose it.";
    if (memory.hasFailed) tell("note", { lines: [warning] });
    else if (host.exits && memory.isSolved(record)) congratulate("✓ Solved! The way on is open.");
    else tell("", {});
  }

  /** @type {<T>(question: () => T | Promise<T>, then: (reply: T) => void) => Promise<void>} */
  async function asking(question, then) {
    const asked = ++turn;
    try {
      const reply = await question();
      if (asked === turn) then(reply);
    } catch (error) {
      if (asked === turn) tell("bad", { lines: [asSentence(messageOf(error))] });
    }
  }

  /** @type {(record: PuzzleRecord, answer: Answer) => Fault[]} */
  function usualJudge(_, answer) {
    if (!extras.lines) return check(record, answer, { timeout: SECONDS_TO_JUDGE });
    /** @type {string[][]} */
    const lines = JSON.parse(atob(extras.lines));
    const isKnown = lines.some((line) => line.join(" ") === answer.join(" "));
    return isKnown ? [] : [{ code: "", places: [], message: "that is none of the solutions that this page knows" }];
  }

  function submit() {
    const answer = board.answer();
    asking(
      () => (host.judge() ?? usualJudge)(record, answer),
      (faults) => {
        const told = new Set(faults.map((fault) => board.tell?.(fault) ?? asSentence(fault.message)));
        const lines = faults.length
          ? [...told].slice(0, MOST_FAULTS_TOLD)
          : [board.shortfall?.(Boolean(host.judge())) ?? ""];
        if (lines[0]) return tell("bad", { lines: ["✗ Not yet.", ...lines] }, faults);
        const first = !memory.isSolved(record);
        memory.set(`solved:${key}`, true);
        congratulate("✓ Solved!");
        host.solved(answer, first);
      },
    );
  }

  /** @param {string} line */
  function congratulate(line) {
    const onward = host.onward();
    tell("good", { lines: [line], buttons: onward ? [onward] : [] });
  }

  /** @param {boolean} isWhole */
  const advise = (isWhole) =>
    asking(
      async () => adviser?.(record, isWhole ? null : board),
      (advice) => {
        /** @param {HintPage | null} page */
        const show = (page) => tell(page ? "hint" : "", page ?? {});
        if (!advice) return;
        const isDone = !isWhole && advice.isClear && !advice.wrong && !advice.steps.length && !memory.isSolved(record);
        const summary = [advice.summary, isDone ? (board.lastHint ?? "") : ""].join(" ").trim();
        show(hintPage({ ...advice, summary }, board, show, isWhole));
      },
    );

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.target instanceof HTMLTextAreaElement || event.altKey) return;
    const letter = event.key.toLowerCase();
    if (letter === "z" && !event.shiftKey) board.history.undo();
    else if (letter === "z" || letter === "y") board.history.redo();
    else if (letter === "h" && adviser && !event.ctrlKey && !event.metaKey) advise(false);
    else return;
    event.preventDefault();
  }

  const undo = button("↶", () => board.history.undo(), { "aria-label": "Undo", title: "Undo (Z)" });
  const redo = button("↷", () => board.history.redo(), { "aria-label": "Redo", title: "Redo (Y)" });
  const hint = adviser && button("Hint", () => advise(false), { title: "Hint (H)" });
  const dock = html(
    "div",
    { class: "dock" },
    status,
    html("div", { class: "row tools" }, undo, redo, board.tools ?? [], hint),
  );
  const more = [
    button("Start again", () => board.history.reset()),
    adviser && button("Explain it all", () => advise(true)),
  ];
  const side = html(
    "div",
    { class: "side" },
    typeof record.notes === "string" && record.notes && html("p", { class: "notes" }, record.notes),
    rulesOf(board, memory),
    notepad(memory, `notepad:${key}`),
    html("div", { class: "row" }, more),
  );
  const stage = html("div", { class: "stage" }, board.node);
  const node = html("div", { class: "table", onkeydown }, board.clues, stage, dock, side);
  onStorage(node, `:${key}`, () => board.history.catchUp() && tell("", {}));
  if (memory.isSolved(record)) congratulate("✓ You have solved this one.");
  else tell("", {});
  return node;
}

/**
 * Scrolls to what a hint or a fault has marked, if it is off the screen or under the dock.
 * @type {(marked: Element | null, dock: HTMLElement) => void}
 */
function uncover(marked, dock) {
  if (!(marked instanceof HTMLElement || marked instanceof SVGElement)) return;
  const isBeside = dock.getBoundingClientRect().left >= marked.getBoundingClientRect().right;
  marked.style.scrollMargin = `0 0 ${isBeside ? 0 : dock.offsetHeight}px`;
  marked.scrollIntoView({ block: "nearest", inline: "center" });
}

/** @type {(board: Board, memory: Memory) => HTMLElement} */
function rulesOf({ rules, controls }, memory) {
  const items = rules.map(({ name, text, picture }) =>
    html("li", {}, picture, html("p", {}, html("strong", {}, `${name}. `), text)),
  );
  /** @type {HTMLDetailsElement} */
  const details = html(
    "details",
    {
      class: "rules",
      open: memory.get("rules-shut") !== true,
      ontoggle: () => memory.set("rules-shut", !details.open),
    },
    html("summary", {}, "How to play"),
    html("ul", {}, items),
    html("p", { class: "controls" }, controls),
  );
  return details;
}

/** @type {(memory: Memory, key: string) => HTMLElement} */
function notepad(memory, key) {
  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", { rows: 4, "aria-label": "Notepad", oninput: () => memory.set(key, text.value) });
  const load = () => (text.value = String(memory.get(key) ?? ""));
  load();
  onStorage(text, key, load);
  return html("details", { open: text.value !== "" }, html("summary", {}, "Notepad"), text);
}
