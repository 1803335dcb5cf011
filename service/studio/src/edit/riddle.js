// Editing a riddle or a logic grid.

import { LAYOUTS } from "../../../kit/src/tables.js";
import { action, helpText, inRow, labeled, pictureOf } from "../controls.js";
import { el } from "../elements.js";
import { keptField } from "../kept-field.js";
import { askServer, Refusal } from "../server.js";
import { replacing } from "./changes.js";
import { freshBlocks, renameBlock, setBlocks, setLayout } from "./riddle-changes.js";
import { clueControls } from "./riddle-clues.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, Editor, Reading, RiddleRecord } from "../types.js" */

const MOST_PADS = 36;
const LAYOUT_HELP = `a size such as 3x2; ${Object.keys(LAYOUTS).join(", ")}; or rows such as .X./XXX/.X.`;

/** @param {string} layout */
function padsIn(layout) {
  const size = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(layout);
  const rows = Object.hasOwn(LAYOUTS, layout.toLowerCase()) ? LAYOUTS[layout.toLowerCase()].join("") : layout;
  const pads = size ? Number(size[1]) * Number(size[2]) : /^[X./\s]+$/i.test(rows) && rows.replace(/[^X]/gi, "").length;
  if (!pads || pads > MOST_PADS) throw new Refusal(`give up to ${MOST_PADS} pads, as ${LAYOUT_HELP}`);
  return pads;
}

/** @type {(bench: Bench<RiddleRecord>) => Content} */
function blockControls({ id, reading, change }) {
  const { blocks, layout } = reading.record;
  /** @type {(name: string, set: number, index: number) => Content} */
  const nameField = (name, set, index) =>
    keptField(
      id,
      `block ${set} ${index}`,
      name,
      (typed) => change((next) => renameBlock(next, next.blocks[set][index], typed.trim())),
      {
        "aria-label": `Block ${index + 1}${blocks.length > 1 ? ` of set ${set + 1}` : ""}`,
        size: 9,
      },
    );
  const sets = blocks.map((names, set) =>
    inRow(
      names.map((name, index) => nameField(name, set, index)),
      blocks.length > 1 &&
        action("✕", () => change((next) => setBlocks(next, next.blocks.toSpliced(set, 1), reading)), {
          "aria-label": `Remove set ${set + 1}`,
        }),
    ),
  );
  /** @param {string} typed */
  const relay = (typed) => change((next) => setLayout(next, typed.trim(), padsIn(typed.trim()), reading));
  const addSet = () =>
    change((next) => setBlocks(next, [...next.blocks, freshBlocks(next, next.blocks[0].length)], reading));
  return [
    el("h3", {}, "Blocks and pads"),
    sets,
    inRow(
      labeled("Pads", keptField(id, "layout", [layout].flat().join("/"), relay, { size: 12 })),
      action("Add a set of blocks", addSet),
    ),
    helpText(`A renamed block keeps its clues. The pads are ${LAYOUT_HELP}`),
  ];
}

/** @type {(bench: Bench<RiddleRecord>) => Content} */
function englishControls({ id, reading: { english = "" }, change }) {
  /** @param {string} text */
  async function reread(text) {
    /** @type {Reading<RiddleRecord>} */
    const { record } = await askServer("studio/read", { puzzle: text });
    await change((next) => {
      const keepsLists = String(next.blocks) === String(record.blocks);
      const losses = [
        next.solution && !keepsLists ? "the intended answer" : "",
        next.locked?.length ? "the locks on its clues" : "",
      ];
      replacing({ ...record, solution: record.solution ?? (keepsLists ? next.solution : undefined) })(next);
      return losses.filter(Boolean);
    });
  }
  return [
    labeled("The whole puzzle, in English", keptField(id, "english", english, reread, { rows: 14 })),
    helpText("Change its story or its lists here. It is read again when you leave the box."),
  ];
}

/** @type {(bench: Bench<RiddleRecord>) => Editor} */
export const riddleEditor = (bench) => ({
  stage: pictureOf(bench.showing.svg, "The puzzle"),
  palette: [clueControls(bench), (bench.reading.english ? englishControls : blockControls)(bench)],
});
