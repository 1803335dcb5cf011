// The Edit view: one draft, its family's tools, and what the solver says of it.

import { action, inRow, labeled, linkTo, pictureOf } from "../controls.js";
import { el } from "../elements.js";
import { parseExactly, writeExactly } from "../exact-json.js";
import { editAsDraft } from "../gallery.js";
import { keptField } from "../kept-field.js";
import { attempt, notify } from "../screen.js";
import { addToAPack } from "../shelf/adding.js";
import { importToShelf } from "../shelf/importing.js";
import { isAsInPack, nameOf, shelf, titleOf } from "../shelf/store.js";
import { newDraftMenu } from "./blanks.js";
import { changeDraft, changesInHand, readingQuery, replacing, travel, unproving } from "./changes.js";
import { exportDraft } from "./exporting.js";
import { numbersEditor } from "./numbers.js";
import { panelEditor } from "./panel.js";
import { offerFinishes, offerPruning, offerRepairs } from "./proposals.js";
import { riddleEditor } from "./riddle.js";
import { findingsOn, solverDetails, verdictLine } from "./solver.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, Draft, Editor, Reading } from "../types.js" */

/** @type {Record<string, (bench: never) => Editor>} */
const EDITORS = { witness: panelEditor, riddle: riddleEditor, polyomino: numbersEditor };

/** The last reading stays on the screen while the next is on its way. */
let lastRead = { id: "", reading: /** @type {Reading | undefined} */ (undefined) };

/**
 * Edits a puzzle of any other family as its record.
 * @type {(bench: Bench) => Editor}
 */
const recordEditor = ({ id, reading: { record }, showing, change }) => ({
  stage: pictureOf(showing.svg, "The puzzle"),
  palette: labeled(
    "Its record, in JSON",
    keptField(id, "record", writeExactly(record), (text) => change(replacing(parseExactly(text))), { rows: 12 }),
  ),
});

/**
 * Returns the draft once the changes in hand, such as a name that was just typed, have been made.
 * @param {Draft} draft
 */
const settled = (draft) => changesInHand.last.then(() => shelf.find("draft", draft.id) ?? draft);

/** @type {(draft: Draft) => Content} */
function packControls(draft) {
  const pack = shelf.find("pack", draft.home?.pack);
  const item = pack?.items.find(({ key }) => key === draft.home?.key);
  async function add() {
    const home = await addToAPack([(await settled(draft)).record]);
    if (home) await shelf.update(draft, () => ({ home }));
  }
  if (!pack || !item) return action("Add to a pack", add);
  const { key } = item;
  async function putBack() {
    const { record } = await settled(draft);
    /** @param {import("../types.js").Item} each */
    const updated = (each) => (each.key === key ? { key, record: { ...record, chapter: each.record.chapter } } : each);
    await shelf.update(/** @type {NonNullable<typeof pack>} */ (pack), ({ items }) => ({ items: items.map(updated) }));
    notify({ text: "The pack has this version now." });
  }
  return isAsInPack(draft.record, item.record)
    ? linkTo(`In “${nameOf(pack)}”`, `pack=${pack.id}`)
    : action(`Update it in “${nameOf(pack)}”`, putBack, { class: "main" });
}

/** @type {(draft: Draft, key: string, props?: import("../elements.js").Props) => Content} */
const labelField = (draft, key, props) =>
  keptField(
    draft.id,
    key,
    String(draft.record[key] ?? ""),
    (text) => changeDraft(draft, (next) => void (next[key] = text.trim())),
    props,
  );

/** @type {(bench: Bench) => Content} */
function solverButtons(bench) {
  const {
    report,
    reading: { record },
  } = bench;
  const isWrong = report?.solution_valid === false;
  const needsRepair =
    report && report.conflict?.length !== 0 && (isWrong || ["multiple", "unsolvable"].includes(report.verdict));
  const isOpen = report?.verdict === "multiple" && !isWrong;
  return [
    record.family === "witness" && action("Finish it for me", () => offerFinishes(bench), { disabled: !isOpen }),
    action("Repair", () => offerRepairs(bench), { disabled: !needsRepair }),
    record.clues !== undefined &&
      action("Prune", () => offerPruning(bench), { disabled: report?.verdict !== "unique" || isWrong }),
  ];
}

/** @type {(draft: Draft) => Content} */
function workbench(draft) {
  const fresh = readingQuery.about({ puzzle: draft.record });
  if (fresh || lastRead.id !== draft.id) lastRead = { id: draft.id, reading: fresh };
  const { reading } = lastRead;
  if (!reading) return readingQuery.meanwhile("Reading the puzzle…");
  const findings = findingsOn(reading);
  /** @type {Bench} */
  const bench = { id: draft.id, reading, ...findings, change: (edit) => changeDraft(draft, unproving(edit)) };
  const { stage, palette } = (EDITORS[reading.record.family] ?? recordEditor)(/** @type {never} */ (bench));
  const history = [
    action("Undo", () => travel(draft, "past"), { "aria-disabled": !draft.past.length }),
    action("Redo", () => travel(draft, "future"), { "aria-disabled": !draft.future.length }),
  ];
  return el(
    "div",
    { class: `bench ${reading.record.family}`, key: draft.id },
    el("div", { class: "easel" }, stage),
    el("div", { class: "stack verdicts" }, verdictLine(bench, findings), inRow(history, solverButtons(bench))),
    el(
      "div",
      { class: "stack palette" },
      palette,
      labeled("Notes, which players see", labelField(draft, "notes", { rows: 2 })),
    ),
    el("div", { class: "stack findings" }, readingQuery.trouble(), solverDetails(bench, findings)),
  );
}

/** @param {Draft} draft */
export function editView(draft) {
  const copy = async () => editAsDraft({ ...(await settled(draft)).record, id: `${titleOf(draft.record)}, copied` });
  return [
    el(
      "div",
      { class: "bar" },
      labeled("Name", labelField(draft, "id", { placeholder: titleOf(draft.record) }), { class: "wide" }),
      linkTo("Play it", `play=${draft.id}`),
    ),
    el(
      "div",
      { class: "bar draft-actions" },
      packControls(draft),
      action("Export", async () => exportDraft((await settled(draft)).record)),
      action("Copy", copy),
      action("Import", importToShelf),
      newDraftMenu(),
    ),
    workbench(draft),
  ];
}

/** @type {(draft: Draft, event: KeyboardEvent) => void} */
export function undoByKey(draft, event) {
  const isElsewhere = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (isElsewhere || !["y", "z"].includes(letter)) return;
  event.preventDefault();
  attempt(() => travel(draft, letter === "z" && !event.shiftKey ? "past" : "future"));
}
