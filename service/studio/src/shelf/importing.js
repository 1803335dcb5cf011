// Reading a setter's file, link or pasted text, in any format that the command line reads.

import { WORLD_FORMAT } from "../../../kit/src/rooms/journey.js";
import { accepts, action, fileButton, helpText, inRow, labeled, settings, textBox } from "../controls.js";
import { el } from "../elements.js";
import { causeOf, inDialog } from "../screen.js";
import { askServer, Refusal } from "../server.js";
import { counted, reworded } from "../words.js";
import { shelf } from "./store.js";

/** @import { PuzzleRecord, World } from "../types.js" */

/** @typedef {{name: string, records: PuzzleRecord[]}} Imported */

const OUR_LINK = /^\s*\S*#puzzle=(\S*)\s*$/;

/** @param {PuzzleRecord} record */
export const isWorld = (record) => record.format === WORLD_FORMAT;

/** @param {PuzzleRecord[]} records */
export const puzzlesAmong = (records) =>
  records.flatMap((record) => (isWorld(record) ? /** @type {World} */ (record).puzzles : [record]));

/**
 * Returns the records in a file or a text. If some are bad, the setter is asked whether to go on without them.
 * @type {(source: File | string) => Promise<Imported | undefined>}
 */
export async function imported(source) {
  const from = source instanceof File ? `${source.name}: ` : "";
  const link = typeof source === "string" && OUR_LINK.exec(source);
  const body =
    source instanceof File ? source : new Blob([link ? (new URLSearchParams(`p=${link[1]}`).get("p") ?? "") : source]);
  const asked = /** @type {Promise<{records: PuzzleRecord[], errors: string[]}>} */ (askServer("studio/open", body));
  const { records, errors } = await asked.catch((error) => {
    throw error instanceof Refusal ? new Refusal(from + error.message) : error;
  });
  const causes = errors.map((error) => from + reworded(error));
  if (!records.length) throw new Refusal(causes[0]);
  const rest = `Take the other ${counted(records.length, "puzzle")}`;
  if (errors.length && !(await accepts("Some of it cannot be read", causes, rest))) return undefined;
  return { name: (source instanceof File && source.name.split(".")[0]) || "Imported", records };
}

/** Asks for a file or a text, and resolves to what is in it. What is typed is kept until it has been read. */
export function askForImport() {
  let problem = "";
  const typed = () => String(settings.get("pasted") ?? "");
  return inDialog("Import", (/** @type {(found: Imported) => void} */ close) => {
    /** @param {File | string} source */
    async function read(source) {
      try {
        const found = await imported(source);
        if (found && source === typed()) settings.set("pasted", "");
        if (found) close(found);
      } catch (error) {
        problem = causeOf(error);
      }
    }
    return [
      helpText(
        "Paste a logic puzzle in English, with its lists and its clues; or a link of ours, a record, a grid from a spreadsheet, or a panel from witnesspuzzles.com or The Windmill. A file may hold many.",
      ),
      labeled(
        "The puzzle",
        textBox(typed(), (text) => settings.set("pasted", text), { rows: 10, autofocus: true }),
      ),
      el("p", { role: "alert" }, problem),
      inRow(
        action("Read it", () => read(typed()), { class: "main", disabled: !typed().trim() }),
        fileButton("Choose a file", read),
      ),
    ];
  });
}

/**
 * Puts what was imported on the shelf, and returns its address: one puzzle is a draft, and several a pack.
 * @param {Imported} found
 */
export async function shelve({ name, records }) {
  if (records.length > 1) return `pack=${(await shelf.addPack(name, puzzlesAmong(records))).id}`;
  if (isWorld(records[0])) return `world=${(await shelf.addWorld(name, /** @type {World} */ (records[0]))).id}`;
  return `edit=${(await shelf.addDraft(records[0])).id}`;
}

export async function importToShelf() {
  const found = await askForImport();
  if (found) location.hash = await shelve(found);
}
