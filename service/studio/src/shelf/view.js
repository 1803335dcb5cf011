// The Shelf view: every pack, draft and world that this browser keeps, and its bin.

import { accepts, action, download, helpText, inRow, linkTo, pictureOf } from "../controls.js";
import { newDraftMenu } from "../edit/blanks.js";
import { el } from "../elements.js";
import { asJsonLines } from "../exact-json.js";
import { PAGE_LENGTH, pager, Pictures } from "../gallery.js";
import { notify } from "../screen.js";
import { counted } from "../words.js";
import { importToShelf } from "./importing.js";
import { addressOf, nameOf, recordsOf, shelf } from "./store.js";

/** @import { Content } from "../elements.js" */
/** @import { Entry } from "../types.js" */

const draftPictures = new Pictures();
let draftsPage = 0;

/** @param {Entry} entry */
const downloadEntry = (entry) =>
  download(`${nameOf(entry)}.${entry.kind === "pack" ? "jsonl" : "json"}`, asJsonLines(recordsOf(entry)));

/** @type {(entry: Entry, isInBin: boolean) => Promise<unknown>} */
const setInBin = (entry, isInBin) => shelf.update(entry, () => ({ isInBin }));

/** @param {Entry} entry */
async function throwOut(entry) {
  await setInBin(entry, true);
  notify({ text: `“${nameOf(entry)}” is in the bin.`, action: ["Put it back", () => setInBin(entry, false)] });
}

/** @type {(entry: Entry, picture?: Content) => Content} */
function entryCard(entry, picture) {
  const when = new Date(entry.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const size = entry.kind === "pack" ? `${counted(entry.items.length, "puzzle")} · ` : "";
  return el(
    "li",
    { class: "card", key: entry.id },
    el("a", { href: `#${addressOf(entry)}` }, picture, el("strong", {}, nameOf(entry))),
    el("small", {}, size, when),
    inRow(
      linkTo("Play", `play=${entry.id}`),
      action("Download", () => downloadEntry(entry)),
      action("Delete", () => throwOut(entry), { "aria-label": `Delete ${nameOf(entry)}` }),
    ),
  );
}

function binView() {
  const binned = [...shelf.entries.values()].filter((entry) => entry.isInBin);
  async function empty() {
    if (!(await accepts("These would be gone for good", binned.map(nameOf), "Delete them"))) return;
    for (const entry of binned) await shelf.update(entry, (current) => (current.isInBin ? null : {}));
  }
  const rows = binned.map((entry) =>
    inRow(
      el("span", {}, nameOf(entry)),
      action("Put it back", () => setInBin(entry, false)),
    ),
  );
  return (
    binned.length > 0 &&
    el(
      "details",
      {},
      el("summary", {}, `The bin (${binned.length})`),
      el("div", { class: "stack" }, rows, inRow(action("Empty the bin", empty))),
    )
  );
}

export function shelfView() {
  const [packs, drafts, worlds] = [shelf.all("pack"), shelf.all("draft"), shelf.all("world")];
  if (draftsPage * PAGE_LENGTH >= drafts.length) draftsPage = 0;
  const shown = drafts.slice(draftsPage * PAGE_LENGTH, (draftsPage + 1) * PAGE_LENGTH);
  const drawn = draftPictures.of(shown.map((draft) => draft.record));
  /** @type {(cards: Content[], otherwise: string) => Content} */
  const list = (cards, otherwise) => (cards.length ? el("ul", { class: "gallery" }, cards) : helpText(otherwise));
  const startPack = async () => (location.hash = `pack=${(await shelf.addPack("My pack", [])).id}`);
  return [
    el("div", { class: "bar" }, el("h2", {}, "Packs"), action("New pack", startPack), action("Import", importToShelf)),
    list(
      packs.map((pack) => entryCard(pack)),
      "A pack is puzzles in your order, to take away as a book, a page or a dataset.",
    ),
    el("div", { class: "bar" }, el("h2", {}, "Drafts"), newDraftMenu()),
    list(
      shown.map((draft, index) => entryCard(draft, pictureOf(drawn[index], ""))),
      "A draft is one puzzle that you are working on.",
    ),
    pager(draftsPage, drafts.length, (page) => (draftsPage = page)),
    worlds.length > 0 && [
      el("h2", {}, "Worlds"),
      list(
        worlds.map((world) => entryCard(world)),
        "",
      ),
    ],
    binView(),
    helpText("The shelf is kept in this browser, for this address. Download whatever you would be sorry to lose."),
  ];
}

/** Returns a warning, while the browser is refusing to store something. */
export function storageWarning(/** @type {boolean} */ hasOtherFailed) {
  const unsaved = [...shelf.unsaved].flatMap((id) => shelf.entries.get(id) ?? []);
  const lost = unsaved.length ? unsaved.map((entry) => `“${nameOf(entry)}”`).join(", ") : "what you have typed";
  return (
    (unsaved.length > 0 || hasOtherFailed) &&
    el(
      "div",
      { class: "notice bad", role: "alert" },
      el("span", {}, `This browser's storage is full or switched off, so a reload would lose ${lost}.`),
      unsaved.length > 0 && [
        action("Download", () => unsaved.forEach(downloadEntry)),
        action("Try again", () => Promise.all(unsaved.map((entry) => shelf.update(entry)))),
      ],
    )
  );
}
