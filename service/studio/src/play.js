// The Play view: a <puzzle-player>, with hints from the server. It plays anything on the shelf.

import { check } from "../../kit/src/check.js";
import { PuzzlePlayer } from "../../kit/src/player/element.js";
import { extrasOf } from "../../kit/src/player/memory.js";
import { action, fileButton, helpText, linkTo, settings } from "./controls.js";
import { el } from "./elements.js";
import { parseExactly, writeExactly } from "./exact-json.js";
import { editAsDraft } from "./gallery.js";
import { Query } from "./query.js";
import { askServer } from "./server.js";
import { imported, puzzlesAmong, shelve } from "./shelf/importing.js";
import { editItem } from "./shelf/pack.js";
import { addressOf, nameOf, recordsOf, shelf } from "./shelf/store.js";

/** @import { Fault } from "../../kit/puzzlesmith.mjs" */
/** @import { PuzzleRecord } from "./types.js" */

const FIRST_PACK = { count: 9, seed: 1, difficulty: "easy" };

/** @type {Query<PuzzleRecord[]>} a player needs no more digits than JavaScript's own */
const copiesQuery = new Query("studio/copies", {
  send: async (route, body) => JSON.parse(writeExactly(await askServer(route, body))),
});
/** @type {Query<PuzzleRecord[]>} */
const firstPackQuery = new Query("generate");
const studioPlayer = new PuzzlePlayer();
/** What the player has been given. */
let loaded = { id: "", copies: /** @type {unknown} */ (null), isPack: false };

/** @type {import("../../kit/src/player/types.js").Adviser} */
studioPlayer._adviser = (puzzle, board) =>
  askServer("studio/advice", { puzzle, answer: board?.facts().map(([what, at, holds]) => ({ what, at, holds })) });

/** @type {(puzzle: PuzzleRecord, answer: import("./types.js").Answer) => Promise<Fault[]>} */
studioPlayer.judge = async (puzzle, answer) => {
  const needsPython = extrasOf(puzzle).rules || (puzzle.family === "polyomino" && puzzle.target_score === undefined);
  if (!needsPython) return check(puzzle, answer, { timeout: 10 });
  /** @type {{solution_valid?: boolean, faults: Fault[]}} */
  const { solution_valid: isValid, faults } = await askServer("judge", { puzzle, answer });
  if (isValid === undefined) throw new Error("the solver ran out of time");
  return faults.map((own) => (own.code === "not-best" ? { ...own, message: "a higher total is possible" } : own));
};

addEventListener(
  "keydown",
  (event) => event.target === document.body && studioPlayer.isConnected && studioPlayer._steer(event),
);

// The address has each tab's own place, so a reload keeps it. A draft or a trial is played without giving up the pack.
studioPlayer.addEventListener("shown", () => {
  if (!loaded.isPack) return;
  const place = `${loaded.id}/${studioPlayer.index + 1}`;
  history.replaceState(null, "", `#play=${place}`);
  if (shelf.find("pack", loaded.id)) settings.set("playing", place);
});

/** @returns {{records: PuzzleRecord[], from: string} | null} */
const trialInHand = () => parseExactly(sessionStorage.getItem("trial") ?? "null");

/** Returns the place in the pack that was last played, or else that of some easy puzzles. */
export function lastPlayed() {
  const place = String(settings.get("playing"));
  return shelf.find("pack", place.split("/")[0]) ? place : "first";
}

/** @param {File} file */
export async function playFile(file) {
  const found = await imported(file);
  if (found) location.hash = `play=${(await shelve(found)).split("=")[1]}`;
}

/** Has the next drawing give the player its pack and its place afresh. */
export const arriveAtPlay = () => (loaded = { id: "", copies: null, isPack: false });

/** @param {string} place an id, and perhaps a puzzle's number after a slash */
export function playView(place) {
  const [id, number] = place.split("/");
  const entry = shelf.entries.get(id);
  const trial = id === "trial" ? trialInHand() : null;
  const all = entry ? recordsOf(entry) : (trial?.records ?? firstPackQuery.about(FIRST_PACK));
  if (!all) return firstPackQuery.meanwhile("Setting out the puzzles…");
  const records = number ? puzzlesAmong(all) : all; // with no number, a world is walked
  const copies = records.length
    ? copiesQuery.about(
        records.map((each) => (each.puzzles ? each : { ...each, origin: undefined, certificate: undefined })),
      )
    : undefined;
  if (copies && loaded.copies !== copies) {
    const index = loaded.id === id ? studioPlayer.index : Number(number) - 1;
    loaded = { id, copies, isPack: entry?.kind !== "world" || Boolean(number) };
    studioPlayer.pack = copies;
    if (loaded.isPack && copies[index]) studioPlayer.index = index;
  }
  function edit() {
    const record = puzzlesAmong(records)[studioPlayer.index];
    return entry?.kind === "pack" ? editItem(entry, entry.items[studioPlayer.index].key, record) : editAsDraft(record);
  }
  const back = entry
    ? linkTo(entry.kind === "draft" ? "Back to editing" : `About “${nameOf(entry)}”`, addressOf(entry))
    : trial && linkTo("Back", trial.from);
  return [
    copies
      ? studioPlayer
      : records.length
        ? copiesQuery.meanwhile("Setting out the puzzles…")
        : helpText("This pack is empty."),
    el(
      "div",
      { class: "row under-player" },
      back,
      copies && entry?.kind !== "draft" && action("Edit it", edit),
      fileButton("Open a pack", playFile),
      helpText("or drop a file here"),
    ),
  ];
}
