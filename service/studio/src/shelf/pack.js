// The view of one pack: adding to it, ordering it, putting it in chapters, and auditing it.

import { grouped } from "../../../kit/src/lists.js";
import { sortOf } from "../../../kit/src/player/boards.js";
import { chapterOf, gradeOf } from "../../../kit/src/player/overview.js";
import { action, helpText, inRow, labeled, linkTo, menu, pictureOf, textBox, tickBox, toggled } from "../controls.js";
import { el } from "../elements.js";
import { editAsDraft, PAGE_LENGTH, pager, Pictures } from "../gallery.js";
import { keptField } from "../kept-field.js";
import { attempt, inDialog, notify } from "../screen.js";
import { counted } from "../words.js";
import { appendTo } from "./adding.js";
import { auditPack, auditsInHand, flawsIn, trustedIn } from "./auditing.js";
import { askForImport, puzzlesAmong } from "./importing.js";
import { isAsInPack, nameOf, recordsOf, shelf, titleOf } from "./store.js";
import { takeAway } from "./take-away.js";

/** @import { Content } from "../elements.js" */
/** @import { Item, Pack, PuzzleRecord } from "../types.js" */

const GRADES = ["easy", "medium", "hard", "expert", ""];
const packPictures = new Pictures();
/** What the setter is looking at, and has ticked. */
let looking = { id: "", page: 0, ticked: /** @type {string[]} */ ([]), chapter: "" };

/** @param {Item} item */
const gradeIn = ({ audit, record }) => audit?.grade ?? gradeOf(record);

/** @type {(item: Item, chapter: string) => Item} */
const inChapter = (item, chapter) => ({ ...item, record: { ...item.record, chapter: chapter.trim() || undefined } });

/**
 * Returns the items with each chapter's together, in the order in which the chapters first appear.
 * @param {Item[]} items
 */
const gathered = (items) => [...grouped(items, (item) => chapterOf(item.record)).values()].flat();

/** @type {(a: Item, b: Item) => number} */
const easierFirst = (a, b) =>
  GRADES.indexOf(gradeIn(a)) - GRADES.indexOf(gradeIn(b)) || (a.audit?.effort ?? 0) - (b.audit?.effort ?? 0);

/** @type {Record<string, (items: Item[]) => Item[]>} */
const ARRANGEMENTS = {
  "Easiest first, in each chapter": (items) =>
    [...grouped(items, (item) => chapterOf(item.record)).values()].flatMap((own) => own.toSorted(easierFirst)),
  "A chapter for each grade": (items) =>
    items
      .toSorted(easierFirst)
      .map((item) => inChapter(item, gradeIn(item).replace(/^./, (first) => first.toUpperCase()) || "Ungraded")),
  "A chapter for each kind": (items) =>
    gathered(items.map((item) => inChapter(item, `${sortOf(item.record).replace(/s$/, "")}s`))),
  "No chapters": (items) => items.map((item) => inChapter(item, "")),
};

/**
 * Changes the order or the chapters, with a way back. Whatever has been added or edited since then stays.
 * @type {(pack: Pack, arranged: (items: Item[]) => Item[], text: string) => Promise<void>}
 */
async function arrange(pack, arranged, text) {
  const before = new Map((shelf.find("pack", pack.id) ?? pack).items.map((item, index) => [item.key, { index, item }]));
  await shelf.update(pack, ({ items }) => ({ items: arranged(items) }));
  /** @param {Item} item */
  const placeOf = (item) => before.get(item.key)?.index ?? before.size;
  /** @param {Pack} current */
  const restored = ({ items }) => ({
    items: items
      .toSorted((a, b) => placeOf(a) - placeOf(b))
      .map((item) => inChapter(item, chapterOf((before.get(item.key)?.item ?? item).record))),
  });
  notify({ text, action: ["Undo", () => shelf.update(pack, restored)] });
}

/**
 * Moves an item. If it lands between two of another chapter, it joins that.
 * @type {(pack: Pack, key: string, to: number) => Promise<unknown>}
 */
const moveItem = (pack, key, to) =>
  shelf.update(pack, ({ items }) => {
    const [item, others] = [items.find((each) => each.key === key), items.filter((each) => each.key !== key)];
    const at = Math.max(0, Math.min(to, others.length));
    const beside = [others[at - 1], others[at]].flatMap((each) => (each ? chapterOf(each.record) : []));
    const joins =
      item &&
      beside.length > 0 &&
      !beside.includes(chapterOf(item.record)) &&
      others.some((each) => chapterOf(each.record) === chapterOf(item.record));
    return item ? { items: others.toSpliced(at, 0, joins ? inChapter(item, beside[0]) : item) } : {};
  });

/** @type {(pack: Pack, keys: string[]) => Promise<void>} */
async function takeOut(pack, keys) {
  await shelf.update(pack, ({ items, takenOut }) => ({
    items: items.filter(({ key }) => !keys.includes(key)),
    takenOut: [...takenOut, ...items.filter(({ key }) => keys.includes(key))],
  }));
  notify({ text: `Moved ${counted(keys.length, "puzzle")} to “Taken out”, at the foot of the pack.` });
}

/**
 * Puts an item back: in its chapter, if the pack still has that.
 * @type {(pack: Pack, key: string) => Promise<unknown>}
 */
const putBackIn = (pack, key) =>
  shelf.update(pack, ({ items, takenOut }) => {
    const chapters = items.map((item) => chapterOf(item.record));
    const back = takenOut
      .filter((item) => item.key === key)
      .map((item) => (chapters.includes(chapterOf(item.record)) ? item : inChapter(item, "")));
    return { items: gathered([...items, ...back]), takenOut: takenOut.filter((item) => item.key !== key) };
  });

/** @param {Pack} pack */
async function addFromShelf(pack) {
  const others = [...shelf.all("draft"), ...shelf.all("pack").filter((other) => other.id !== pack.id)];
  /** @type {string[]} */
  let ids = [];
  const isSure = await inDialog("Add from the shelf", (close) => [
    !others.length && helpText("The shelf has no drafts, and no other packs."),
    others.map((entry) =>
      tickBox(
        [nameOf(entry), el("small", {}, entry.kind)],
        ids.includes(entry.id),
        () => (ids = toggled(ids, entry.id)),
      ),
    ),
    inRow(action("Add", () => close(true), { class: "main", disabled: !ids.length })),
  ]);
  if (isSure)
    await appendTo(
      pack,
      ids.flatMap((id) => others.filter((entry) => entry.id === id).flatMap(recordsOf)),
    );
}

/** @type {(pack: Pack, key: string) => import("../types.js").Draft | undefined} */
const draftOf = (pack, key) => shelf.all("draft").find(({ home }) => home?.pack === pack.id && home.key === key);

/** @type {(pack: Pack, item: Item) => boolean} */
function isBehindDraft(pack, { key, record }) {
  const draft = draftOf(pack, key);
  return draft !== undefined && !isAsInPack(draft.record, record);
}

/** @type {(pack: Pack, key: string, record: PuzzleRecord) => unknown} */
export function editItem(pack, key, record) {
  const begun = draftOf(pack, key);
  return begun ? (location.hash = `edit=${begun.id}`) : editAsDraft(record, { home: { pack: pack.id, key } });
}

/** @type {(pack: Pack, index: number, picture: string | undefined, flaws: string[]) => Content} */
function itemCard(pack, index, picture, flaws) {
  const item = pack.items[index];
  const { key, record, audit } = item;
  const about = [sortOf(record), gradeIn(item), audit?.effort !== undefined && `effort ${Math.round(audit.effort)}`];
  const name = `puzzle ${index + 1}`;
  const place = keptField(
    pack.id,
    `place ${key}`,
    String(index + 1),
    (typed) => moveItem(pack, key, (Number(typed) || index + 1) - 1),
    { "aria-label": `Place of ${name}`, inputmode: "numeric", class: "short" },
  );
  return el(
    "li",
    { key, class: flaws.length ? "card flawed" : "card" },
    tickBox(
      el("strong", {}, `${index + 1}. ${titleOf(record)}`),
      looking.ticked.includes(key),
      () => (looking.ticked = toggled(looking.ticked, key)),
    ),
    pictureOf(picture, ""),
    el(
      "small",
      {},
      about.filter(Boolean).join(" · "),
      audit && !flaws.length && el("span", { class: "good" }, " · ✓ unique"),
    ),
    flaws.map((flaw) => el("p", { class: "trouble" }, flaw)),
    trustedIn(item).map((doubt) => el("small", {}, doubt)),
    isBehindDraft(pack, item) && el("p", { class: "help" }, "Its draft differs. Edit it to update the pack."),
    inRow(
      action("←", () => moveItem(pack, key, index - 1), {
        "aria-label": `Move ${name} earlier`,
        "aria-disabled": !index,
      }),
      place,
      action("→", () => moveItem(pack, key, index + 1), {
        "aria-label": `Move ${name} later`,
        "aria-disabled": index === pack.items.length - 1,
      }),
    ),
    inRow(
      linkTo("Play", `play=${pack.id}/${index + 1}`),
      action("Edit", () => editItem(pack, key, record)),
      action("Take out", () => takeOut(pack, [key])),
    ),
  );
}

/** @type {(pack: Pack, flaws: string[][]) => Content} */
function auditLine(pack, flaws) {
  const [done, all] = [pack.items.filter((item) => item.audit).length, pack.items.length];
  const flawed = [...flaws.keys()].filter((index) => flaws[index].length);
  const toFlaw = flawed.slice(0, 12).map((index) =>
    action(`${index + 1}`, () => (looking.page = Math.floor(index / PAGE_LENGTH)), {
      "aria-label": `Show puzzle ${index + 1}`,
    }),
  );
  const words = flawed.length
    ? `${counted(flawed.length, "puzzle")} of ${done} audited ${flawed.length > 1 ? "need" : "needs"} mending:`
    : done === all
      ? `✓ All ${all} are proved unique, and none repeats another.`
      : `${done} of ${all} audited.`;
  const trusted = pack.items.filter((item) => trustedIn(item).length).length;
  const drafted = new Set(shelf.all("draft").map(({ home }) => home?.key));
  const behind = pack.items.filter((item) => drafted.has(item.key) && isBehindDraft(pack, item)).length;
  const caveat = [
    trusted ? ` The wording of ${counted(trusted, "puzzle")} is taken on trust: read it yourself.` : "",
    behind ? ` The pack lacks the changes in ${counted(behind, "draft")}.` : "",
  ].join("");
  const control = auditsInHand.has(pack.id)
    ? action("Stop", () => auditsInHand.delete(pack.id))
    : done < all && action("Audit", () => auditPack(pack));
  return el(
    "div",
    { class: "row verdict", "data-kind": flawed.length ? "bad" : caveat ? "warn" : done === all ? "good" : "" },
    el("span", { role: "status" }, words, caveat),
    toFlaw,
    control,
  );
}

/** @param {Pack} pack */
function tickedBar(pack) {
  const ticked = looking.ticked.filter((key) => pack.items.some((item) => item.key === key));
  async function setChapter() {
    const { chapter } = looking;
    looking = { ...looking, ticked: [], chapter: "" };
    const text = `Put ${counted(ticked.length, "puzzle")} in ${chapter.trim() ? `“${chapter.trim()}”` : "no chapter"}.`;
    await arrange(
      pack,
      (items) => gathered(items.map((item) => (ticked.includes(item.key) ? inChapter(item, chapter) : item))),
      text,
    );
  }
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => void (event.key === "Enter" && attempt(setChapter));
  const chapters = [...new Set(pack.items.map((item) => chapterOf(item.record)))].filter(Boolean);
  return (
    ticked.length > 0 &&
    el(
      "div",
      { class: "row ticked" },
      labeled(
        `Chapter for the ${ticked.length} ticked`,
        textBox(looking.chapter, (typed) => (looking.chapter = typed), { list: "chapters", onkeydown }),
        { class: "wide" },
      ),
      el(
        "datalist",
        { id: "chapters" },
        chapters.map((value) => el("option", { value })),
      ),
      action("Set chapter", setChapter, { class: "main" }),
      action("Take them out", () => takeOut(pack, ticked)),
      action("Untick", () => (looking.ticked = [])),
    )
  );
}

/** @type {(pack: Pack, flaws: string[][]) => Content} */
function chapterLists(pack, flaws) {
  const shown = [...pack.items.keys()].slice(looking.page * PAGE_LENGTH, (looking.page + 1) * PAGE_LENGTH);
  const drawn = packPictures.of(shown.map((index) => pack.items[index].record));
  /** @param {number} index */
  const chapterAt = (index) => (pack.items[index] ? chapterOf(pack.items[index].record) : "");
  const cards = shown.map((index, at) => {
    const isFirst = chapterAt(index) !== (at ? chapterAt(index - 1) : "");
    const keys = pack.items.filter((item) => chapterOf(item.record) === chapterAt(index)).map((item) => item.key);
    const heading =
      isFirst &&
      el(
        "li",
        { key: `chapter ${index}`, class: "row chapter" },
        el("h3", {}, chapterAt(index) || "In no chapter"),
        action("Tick all", () => (looking.ticked = keys)),
      );
    return [heading || [], itemCard(pack, index, drawn[at], flaws[index])];
  });
  return [packPictures.query.trouble(), el("ul", { class: "gallery" }, cards)];
}

/** @param {Pack} pack */
export function packView(pack) {
  if (looking.id !== pack.id) looking = { id: pack.id, page: 0, ticked: [], chapter: "" };
  if (looking.page * PAGE_LENGTH >= pack.items.length) looking.page = 0;
  const [flaws, isEmpty] = [flawsIn(pack.items), !pack.items.length];
  async function addImported() {
    const found = await askForImport();
    if (found) await appendTo(pack, puzzlesAmong(found.records));
  }
  /** @param {string} name */
  async function rearrange(name) {
    if (/grade|Easiest/.test(name) && !(await auditPack(pack))) return; // the audit finds the grades
    await arrange(pack, ARRANGEMENTS[name], `Arranged: ${name.toLowerCase()}.`);
  }
  const takenOut = pack.takenOut.map(({ key, record }) =>
    inRow(
      el("span", {}, titleOf(record)),
      action("Put it back", () => putBackIn(pack, key)),
    ),
  );
  return [
    el(
      "div",
      { class: "bar" },
      labeled(
        "The pack's name",
        keptField(pack.id, "name", pack.name, (name) => shelf.update(pack, () => ({ name }))),
        { class: "wide" },
      ),
      !isEmpty && linkTo("Play it", `play=${pack.id}`),
      action("Take it away", () => takeAway(nameOf(pack), recordsOf(pack)), { class: "main", disabled: isEmpty }),
    ),
    inRow(
      el("span", { class: "help" }, "Add:"),
      linkTo("Generate", "generate"),
      action("From the shelf", () => addFromShelf(pack)),
      action("Import", addImported),
      !isEmpty &&
        menu([["", "Arrange…"], ...Object.keys(ARRANGEMENTS)], "", rearrange, {
          "aria-label": "Arrange",
          disabled: auditsInHand.has(pack.id),
        }),
    ),
    isEmpty
      ? helpText("This pack is empty.")
      : [
          auditLine(pack, flaws),
          helpText("Tick puzzles to put them in a chapter. Move one with its arrows, or type its new place."),
        ],
    chapterLists(pack, flaws),
    pager(looking.page, pack.items.length, (page) => (looking.page = page)),
    takenOut.length > 0 &&
      el("details", {}, el("summary", {}, `Taken out (${takenOut.length})`), el("div", { class: "stack" }, takenOut)),
    tickedBar(pack),
  ];
}
