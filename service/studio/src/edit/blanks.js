// Starting a draft.

import { menu } from "../controls.js";
import { imported } from "../shelf/importing.js";
import { shelf } from "../shelf/store.js";

/** @type {Record<string, object | string>} */
const BLANKS = {
  Panel: { family: "witness", board: { width: 4, height: 4 }, starts: ["0,8"], ends: ["8,0"] },
  Riddle: { family: "riddle", layout: "2x2", blocks: [["frog", "owl", "moon", "oak"]] },
  "Logic grid": `Three friends each keep one pet, and each is of a different age.

Friends: Ana, Bo, Cy
Pets: cat, dog, fish
Ages: 8, 9, 10

1. Bo keeps the dog.
2. The friend who keeps the cat is older than Bo.`,
  "Number puzzle": { family: "polyomino", board: "3 1 4 2/1 5 9 6/5 3 5 8", pieces: "XX/X. XXX/.X. XX/XX" },
};

/**
 * Returns a new draft of this sort.
 * @param {string} sort
 */
export async function startDraft(sort) {
  const blank = BLANKS[sort];
  const found = await imported(typeof blank === "string" ? blank : JSON.stringify(blank));
  return found && shelf.addDraft(found.records[0]);
}

export const newDraftMenu = () =>
  menu(
    [["", "New draft…"], ...Object.keys(BLANKS)],
    "",
    async (sort) => (location.hash = `edit=${(await startDraft(sort))?.id}`),
    { "aria-label": "New draft" },
  );
