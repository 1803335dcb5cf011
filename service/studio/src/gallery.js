// Pages of puzzles, each with its picture.

import { gradeOf } from "../../kit/src/player/overview.js";
import { action, inRow, pictureOf } from "./controls.js";
import { el } from "./elements.js";
import { writeExactly } from "./exact-json.js";
import { Query } from "./query.js";
import { askServer } from "./server.js";
import { shelf, titleOf } from "./shelf/store.js";

/** @import { Content } from "./elements.js" */
/** @import { Draft, PuzzleRecord } from "./types.js" */

export const PAGE_LENGTH = 24;
const MOST_PICTURES_KEPT = 300;

/** Pictures that have been fetched, so that moving a puzzle does not blank its page. */
export class Pictures {
  /** @type {Map<string, string>} */
  #known = new Map();
  query = new Query("studio/pictures", {
    /** @type {(route: string, records: PuzzleRecord[]) => Promise<void>} */
    send: async (route, records) => {
      /** @type {string[]} */
      const pictures = await askServer(route, { records });
      records.forEach((record, index) => this.#known.set(writeExactly(record), pictures[index]));
    },
  });

  /** @param {PuzzleRecord[]} records */
  of(records) {
    const bare = records.map((record) => ({ ...record, certificate: undefined, chapter: undefined }));
    const found = bare.map((record) => this.#known.get(writeExactly(record)));
    if (found.includes(undefined) && this.#known.size > MOST_PICTURES_KEPT) this.#known.clear();
    if (found.includes(undefined)) this.query.about(bare.filter((record) => !this.#known.has(writeExactly(record))));
    return found;
  }
}

/** @type {(page: number, count: number, turnTo: (page: number) => unknown) => Content} */
export function pager(page, count, turnTo) {
  const [first, last] = [page * PAGE_LENGTH + 1, Math.min(count, (page + 1) * PAGE_LENGTH)];
  return (
    count > PAGE_LENGTH &&
    inRow(
      action("‹ Earlier", () => turnTo(page - 1), { disabled: page === 0 }),
      el("span", { class: "help" }, `${first}–${last} of ${count.toLocaleString("en")}`),
      action("Later ›", () => turnTo(page + 1), { disabled: last >= count }),
    )
  );
}

/** @type {(record: PuzzleRecord, more?: Partial<Draft>) => Promise<void>} */
export async function editAsDraft(record, more) {
  location.hash = `edit=${(await shelf.addDraft(record, more)).id}`;
}

/**
 * Plays puzzles that are not on the shelf. The tab keeps them, so a reload does not lose them.
 * @type {(records: PuzzleRecord[], index: number) => void}
 */
export function tryOut(records, index) {
  const bare = records.map((record) => ({ ...record, certificate: undefined, origin: undefined }));
  sessionStorage.setItem("trial", writeExactly({ records: bare, from: location.hash.slice(1) }));
  location.hash = `play=trial/${index + 1}`;
}

/** @type {(records: PuzzleRecord[], pictures: Pictures, control: (record: PuzzleRecord) => Content) => Content} */
export function gallery(records, pictures, control) {
  const drawn = pictures.of(records);
  const cards = records.map((record, index) =>
    el(
      "figure",
      { class: "card" },
      pictureOf(drawn[index], titleOf(record)),
      el("figcaption", {}, titleOf(record), " ", el("small", {}, gradeOf(record))),
      inRow(
        control(record),
        action("Play", () => tryOut(records, index)),
        action("Edit", () => editAsDraft(record)),
      ),
    ),
  );
  return [pictures.query.trouble(), el("div", { class: "gallery" }, cards)];
}
