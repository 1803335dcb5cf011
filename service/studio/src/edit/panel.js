// Editing a panel: pick a tool, and then a place.

import { SYMBOL_COLORS } from "../../../kit/src/tables.js";
import { action, helpText, inRow, labeled, menu, tickBox } from "../controls.js";
import { el } from "../elements.js";
import { setup } from "../server.js";
import { paintAt, reshape, USUAL_COLORS } from "./panel-changes.js";
import { paintingStage, tracingStage } from "./panel-stage.js";
import { shapePad, sizeField } from "./shared-controls.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, Editor, PanelRecord } from "../types.js" */

const MOST_CELLS_ACROSS = 40;

/** @type {Record<string, [sign: string, home: string, help?: string]>} */
const TOOLS = {
  answer: ["∿", "", "Draw the line that you intend, from a start to an end. Repair and Finish keep it."],
  start: ["●", "track"],
  end: ["⊸", "track"],
  dot: ["⬢", "track"],
  break: ["╌", "edge", "The line cannot cross a break."],
  gap: ["⌀", "edge", "A gap takes an edge away altogether."],
  square: ["■", "cell"],
  star: ["✸", "cell"],
  triangle: ["▲", "cell"],
  piece: ["▙", "cell"],
  negative: ["◱", "cell"],
  eliminator: ["⅄", "cell"],
  erase: ["⌫", "clue", "Pick a clue to take it away."],
  lock: ["⊠", "clue", "Pick the clues that Repair and Prune must leave alone."],
};
const SYMMETRIES = [
  ["", "none"],
  ["x", "left and right"],
  ["y", "top and bottom"],
  ["xy", "half a turn"],
  ["shift", "round a pillar"],
];

/** @type {import("./panel-changes.js").Brush} */
const brush = { tool: "square", color: "black", count: 2, shape: ["XX..", "X...", "....", "...."], turn: false };

/** @returns {Content} */
function brushControls() {
  const { tool } = brush;
  const colors = tool === "dot" ? setup.dotColors : Object.keys(SYMBOL_COLORS).filter((name) => name !== "grey");
  return el(
    "div",
    { class: "row brush" },
    tool in USUAL_COLORS &&
      labeled(
        "Color",
        menu(colors, brush.color, (color) => (brush.color = color)),
      ),
    tool === "triangle" &&
      labeled(
        "Count",
        menu([..."123456"], String(brush.count), (count) => (brush.count = Number(count))),
      ),
    ["piece", "negative"].includes(tool) && [
      shapePad(brush.shape, (shape) => (brush.shape = shape)),
      tickBox("May turn", brush.turn, (turn) => (brush.turn = turn)),
    ],
    helpText(TOOLS[tool][2] ?? "Pick a place on the panel. Pick it again to take it away."),
  );
}

/** @type {(bench: Bench<PanelRecord>) => Content} */
function boardControls({ id, reading: { record, clues }, change }) {
  const { width, height, pillar } = record.board;
  /** @param {PanelRecord["board"]} changes */
  const resize = (changes) => change((next) => reshape(next, changes, clues));
  /** @type {(key: string) => (value: string) => unknown} */
  const setter = (key) => (value) => change((next) => void (next[key] = value || undefined));
  const rules = typeof record.rules === "string" ? record.rules.split("/")[0] : "";
  return inRow(
    width !== undefined && [
      sizeField(id, "Width", width, MOST_CELLS_ACROSS, (size) => resize({ width: size })),
      sizeField(id, "Height", Number(height), MOST_CELLS_ACROSS, (size) => resize({ height: size })),
      labeled("Symmetry", menu(SYMMETRIES, String(record.symmetry ?? ""), setter("symmetry"))),
      tickBox("Pillar", Boolean(pillar), (isOn) => resize({ pillar: isOn })),
    ],
    labeled(
      "What must be unique",
      menu(
        [
          ["", "the line"],
          ["regions", "only its regions"],
        ],
        record.unique === "regions" ? "regions" : "",
        setter("unique"),
      ),
    ),
    labeled("Rules", menu([...setup.ruleSets, ...(rules ? [] : [["", "its own"]])], rules, setter("rules"))),
  );
}

/** @type {(bench: Bench<PanelRecord>) => Editor} */
export function panelEditor(bench) {
  const { tool } = brush;
  /** @param {string} at */
  const use = (at, held = { ...brush }) => bench.change((next) => paintAt(next, held, at));
  /** @param {import("../types.js").Answer} line */
  async function intend(line) {
    await bench.change((next) => void (next.solution = /** @type {string[]} */ (line)));
    Object.assign(brush, { tool: "square", color: "black" });
  }
  const tools = Object.entries(TOOLS).map(([name, [sign]]) =>
    action(
      [el("b", { "aria-hidden": true }, sign), name],
      () => Object.assign(brush, { tool: name, color: USUAL_COLORS[name] }),
      { "aria-pressed": name === tool },
    ),
  );
  return {
    stage: tool === "answer" ? tracingStage(bench, intend) : paintingStage(bench, tool, TOOLS[tool][1], use),
    palette: [el("div", { class: "toolbox" }, tools), brushControls(), boardControls(bench)],
  };
}
