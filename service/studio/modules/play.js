// The Play view: a <puzzle-player>, with hints from the server, and the pack that it is playing.

import { check } from "../../kit/src/check.js";
import { button, html } from "../../kit/src/player/dom.js";
import { PuzzlePlayer } from "../../kit/src/player/element.js";
import { fileOpener } from "../../kit/src/player/files.js";
import { extrasOf, Memory } from "../../kit/src/player/memory.js";
import { messageOf } from "../../kit/src/player/table.js";
import { WORLD_FORMAT } from "../../kit/src/rooms/journey.js";

/** @import { Fault, PuzzleRecord } from "../../kit/puzzlesmith.mjs" */
/** @import { Advice } from "../../kit/src/player/types.js" */

/** @typedef {{records: PuzzleRecord[], copies: PuzzleRecord[]}} Opened see `service/web/playing.py` */

/**
 * @typedef {object} Studio What the view needs of the plain scripts.
 * @property {<Reply>(route: string, body: unknown) => Promise<Reply>} ask
 * @property {{get(key: string): unknown, set(key: string, value: unknown): void}} memory
 * @property {(record: PuzzleRecord) => void} editPuzzle
 */

const FIRST_PACK = { count: 9, seed: 1, difficulty: "easy" };

/** @param {PuzzleRecord[]} records */
const puzzlesIn = (records) =>
  records[0].format === WORLD_FORMAT ? /** @type {PuzzleRecord[]} */ (records[0].puzzles) : records;

/**
 * Returns a player whose hints come from the server. So does a verdict that needs Python.
 * @param {Studio["ask"]} ask
 */
function servedPlayer(ask) {
  const player = new PuzzlePlayer();
  player._adviser = (puzzle, board) =>
    /** @type {Promise<Advice>} */ (
      ask("studio/advice", { puzzle, answer: board?.facts().map(([what, at, holds]) => ({ what, at, holds })) })
    );
  player.judge = async (puzzle, answer) => {
    const lacksTarget = puzzle.family === "polyomino" && puzzle.target_score === undefined;
    if (!extrasOf(puzzle).rules && !lacksTarget) return check(puzzle, answer, { timeout: 10 });
    /** @type {{solution_valid?: boolean, faults: Fault[]}} */
    const { solution_valid: isValid, faults } = await ask("judge", { puzzle, answer });
    if (isValid === undefined) throw new Error("the solver ran out of time");
    return faults.map((own) => (own.code === "not-best" ? { ...own, message: "a higher total is possible" } : own));
  };
  return player;
}

/** @param {Studio} studio */
export function playView({ ask, memory, editPuzzle }) {
  const [player, news, node] = [servedPlayer(ask), html("p", { role: "status" }), html("section")];
  /** @type {PuzzleRecord[]} */
  let puzzles = [];
  /** A draft is tried without giving up the pack. */
  let [isDraft, hasJustOpened, turn] = [false, false, 0];

  /**
   * Plays the records, or a file. Without an index, it goes on from where that pack was left.
   * @param {() => unknown} source returns them, or a promise of them
   * @param {{index?: number, isTrial?: boolean, name?: string}} how
   */
  async function open(source, { index, isTrial = false, name = "" } = {}) {
    const asked = ++turn;
    news.replaceChildren("Setting out the puzzles…");
    try {
      /** @type {{records: PuzzleRecord[], errors: string[]}} */
      const { records, errors } = await ask("studio/open", await source());
      if (errors.length) throw new Error(errors[0]);
      /** @type {PuzzleRecord[]} */
      const copies = await ask("studio/copies", records);
      if (asked !== turn) return;
      [puzzles, isDraft] = [puzzlesIn(records), isTrial];
      if (!isDraft) memory.set("pack", records);
      player.pack = copies;
      if (index !== undefined && puzzles[index] && puzzles === records) player.index = index;
      back.hidden = !isDraft;
      news.replaceChildren();
    } catch (error) {
      const again = button("Try again", () => open(source, { index, isTrial, name }));
      const cause = html("span", { role: "alert" }, name && `${name}: `, messageOf(error), " ");
      if (asked === turn) news.replaceChildren(cause, name ? "" : again);
    }
  }

  const resume = () =>
    open(() => memory.get("pack") ?? ask("generate", FIRST_PACK), { index: Number(memory.get("at")) });
  const back = button("Back to the pack", resume, { hidden: true });
  const edit = button("Edit it", () => puzzles.length && editPuzzle(puzzles[player.index]));
  const opener = fileOpener(node, (file) => open(() => file, { name: file.name }));
  player.addEventListener("shown", () => isDraft || memory.set("at", player.index));
  node.append(player, html("div", { class: "row under-player" }, back, edit, opener), news);

  return {
    node,
    /** @type {(records: PuzzleRecord[], index?: number, isTrial?: boolean) => void} */
    show(records, index, isTrial) {
      hasJustOpened = node.hidden;
      open(() => records, { index, isTrial });
    },
    shown() {
      if (!hasJustOpened && (isDraft || !turn)) resume();
      hasJustOpened = false;
    },
    /**
     * Returns a function that says whether this browser has solved each of the puzzles.
     * @param {PuzzleRecord[]} records
     */
    async progressIn(records) {
      /** @type {PuzzleRecord[]} */
      const copies = await ask("studio/copies", records);
      return () => copies.map((copy) => new Memory(null).isSolved(copy));
    },
  };
}
