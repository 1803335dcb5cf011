// Changing a draft. Changes wait their turn, and the server reads each one and may refuse it.

import { accepts } from "../controls.js";
import { areAlike } from "../exact-json.js";
import { Query } from "../query.js";
import { notify } from "../screen.js";
import { askServer, patiently, setup } from "../server.js";
import { nameOf, shelf, titleOf } from "../shelf/store.js";

/** @import { Draft, Edit, PanelRecord, PuzzleRecord, Reading, RiddleRecord } from "../types.js" */

const MOST_UNDOS = 50;

/** @type {Query<Reading>} */
export const readingQuery = new Query("studio/read");
export const changesInHand = { count: 0, last: Promise.resolve(false) };

/**
 * Replaces a draft's record, by an edit of a copy. Resolves to whether it did: the setter is asked about any loss.
 * @type {(draft: Draft, edit: Edit<PuzzleRecord>) => Promise<boolean>}
 */
export const changeDraft = (draft, edit) =>
  inTurn(draft, async ({ record: base }) => {
    const next = structuredClone(base);
    const losses = edit(next) ?? [];
    /** @type {Reading} */
    const read = await patiently(() => askServer("studio/read", { puzzle: next }), "Your change is waiting");
    if (losses.length && !(await accepts("This would go", losses))) return false;
    if (areAlike(read.record, base)) return true;
    let isOvertaken = false;
    await shelf.update(draft, ({ record, past }) => {
      if ((isOvertaken = !areAlike(record, base))) return {};
      return { record: read.record, past: [...past, base].slice(-MOST_UNDOS), future: [] };
    });
    if (isOvertaken) await keepApart(draft, base, read.record);
    else readingQuery.assume({ puzzle: read.record }, read);
    return true;
  });

/**
 * Returns the edit, as one that changes the puzzle itself and so ends all that was proved of it.
 * @type {(edit: Edit<PuzzleRecord>) => Edit<PuzzleRecord>}
 */
export const unproving = (edit) => (next) => {
  for (const key of setup.derived) delete next[key];
  return edit(next);
};

/**
 * Returns an edit that puts another puzzle in the draft, under the draft's own name, notes and chapter.
 * @type {(record: PuzzleRecord) => Edit<PuzzleRecord>}
 */
export const replacing = (record) => (next) => {
  const labels = Object.entries(next).filter(([key]) => ["id", "notes", "chapter"].includes(key));
  for (const key of Object.keys(next)) delete next[key];
  Object.assign(next, { ...record, id: undefined }, Object.fromEntries(labels));
};

/** @type {(draft: Draft, base: PuzzleRecord, record: PuzzleRecord) => Promise<void>} */
async function keepApart(draft, base, record) {
  const copy = await shelf.addDraft({ ...record, id: `${titleOf(record)} (this tab)` }, { past: [base] });
  notify({
    text: `Another tab changed “${nameOf(draft)}” at the same time, so yours is now a draft of its own.`,
    isBad: true,
  });
  location.hash = `edit=${copy.id}`;
}

/** @type {(draft: Draft, work: (current: Draft) => Promise<boolean>) => Promise<boolean>} */
function inTurn(draft, work) {
  changesInHand.count++;
  const done = changesInHand.last
    .then(() => work(shelf.find("draft", draft.id) ?? draft))
    .finally(() => changesInHand.count--);
  changesInHand.last = done.catch(() => false);
  return done;
}

/** @type {(draft: Draft, from: "past" | "future") => Promise<boolean>} */
export const travel = (draft, from) =>
  inTurn(draft, async () => {
    const to = from === "past" ? "future" : "past";
    await shelf.update(draft, (own) =>
      own[from].length
        ? { record: own[from].at(-1), [from]: own[from].slice(0, -1), [to]: [...own[to], own.record] }
        : {},
    );
    return true;
  });

/**
 * Keeps only some clues. Locks and inscriptions go by position, so they move with theirs.
 * @type {(record: PanelRecord | RiddleRecord, keep: (position: number) => boolean) => void}
 */
export function keepClues(record, keep) {
  const kept = [...record.clues.keys()].filter(keep);
  /** @param {number[]} positions */
  const moved = (positions) => positions.map((position) => kept.indexOf(position));
  record.locked &&= moved(record.locked).filter((position) => position >= 0);
  record.inscriptions &&= record.inscriptions
    .map((each) => ({ ...each, clues: moved(each.clues) }))
    .filter((each) => !each.clues.includes(-1));
  Object.assign(record, { clues: kept.map((position) => record.clues[position]) });
}
