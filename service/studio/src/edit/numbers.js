// Editing a number puzzle: its numbers and its pieces.

import { range } from "../../../kit/src/lists.js";
import { pieceLabel } from "../../../kit/src/numbers/numbers.js";
import { pointOf, shapeOf, sizeOf, squaresIn } from "../../../kit/src/shapes.js";
import { PIECE_TINTS } from "../../../kit/src/tables.js";
import { action, helpText, inRow, pictureOf, tickBox, toggled } from "../controls.js";
import { el } from "../elements.js";
import { keptField } from "../kept-field.js";
import { attempt } from "../screen.js";
import { setup } from "../server.js";
import { shapePad, sizeField } from "./shared-controls.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, Editor, NumbersRecord } from "../types.js" */

const MOST_NUMBERS_ACROSS = 20;
const numberTools = { isLocking: false, shape: ["XX..", "X...", "....", "...."] };

/** @type {(rows: string[], fill: string) => Content} */
function shapeIcon(rows, fill) {
  const shape = shapeOf(squaresIn(rows, "X"));
  const [width, height] = sizeOf(shape).map((side) => 12 * side);
  const squares = shape.map(([x, y]) => el("rect", { x: 12 * x, y: 12 * y, width: 11, height: 11, rx: 2, fill }));
  return el("svg", { width, height, "aria-hidden": true }, squares);
}

/**
 * Returns the edit, as one after which the intended answer no longer fits.
 * @type {(edit: (next: NumbersRecord) => unknown, losses?: string[]) => (next: NumbersRecord) => string[]}
 */
const reforming =
  (edit, losses = []) =>
  (next) => {
    const lost = next.solution ? [...losses, "the intended answer"] : losses;
    delete next.solution;
    edit(next);
    return lost;
  };

/** @type {(bench: Bench<NumbersRecord>, width: number, height: number) => unknown} */
function resizeNumbers(
  {
    reading: {
      record: { board },
    },
    change,
  },
  width,
  height,
) {
  const cut = board.flatMap((row, y) => row.filter((number, x) => number !== null && (x >= width || y >= height)));
  return change(
    reforming(
      (next) => {
        next.board = range(height).map((y) =>
          range(width).map((x) => (next.board[y]?.[x] === undefined ? 1 : next.board[y][x])),
        );
        next.locked &&= next.locked.filter((at) => pointOf(at)[0] < width && pointOf(at)[1] < height);
      },
      cut.length ? [`the numbers ${cut.join(", ")}`] : [],
    ),
  );
}

/** @type {(bench: Bench<NumbersRecord>, x: number, y: number) => Content} */
function numberCell({ id, reading: { record }, change }, x, y) {
  const [at, number] = [`${x},${y}`, record.board[y][x]];
  const isLocked = Boolean(record.locked?.includes(at));
  const props = {
    "aria-label": `Row ${y + 1}, column ${x + 1}${isLocked ? ", locked" : ""}`,
    class: isLocked && "locked",
  };
  const lock = () => change((next) => void (next.locked = toggled(next.locked, at)));
  if (numberTools.isLocking)
    return action(String(number ?? ""), lock, { ...props, disabled: number === null && !isLocked });
  /** @param {ClipboardEvent} event */
  function onpaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    attempt(() =>
      change(
        reforming((next) => Object.assign(next, { board: text, locked: undefined }), ["the board's present numbers"]),
      ),
    );
  }
  /** @param {string} typed */
  const set = (typed) => change((next) => void (next.board[y][x] = typed));
  return keptField(id, `cell ${at}`, String(number ?? ""), set, { ...props, inputmode: "numeric", onpaste });
}

/** @type {(bench: Bench<NumbersRecord>) => Editor} */
export function numbersEditor(bench) {
  const {
    id,
    reading: { record },
    change,
  } = bench;
  const [width, height] = [record.board[0].length, record.board.length];
  /** @param {string[]} rows */
  const add = (rows) => change(reforming((next) => next.pieces.push(rows)));
  const own = record.pieces.map((rows, index) =>
    action(
      shapeIcon(rows, PIECE_TINTS[index % PIECE_TINTS.length]),
      () => change(reforming((next) => next.pieces.splice(index, 1))),
      { "aria-label": `Remove piece ${pieceLabel(index)}` },
    ),
  );
  const named = Object.entries(setup.pieces).map(([name, rows]) =>
    action(shapeIcon(rows, "#9db4b8"), () => add(rows), { "aria-label": `Add ${name}` }),
  );
  const cells = range(height).map((y) => range(width).map((x) => numberCell(bench, x, y)));
  return {
    stage: pictureOf(bench.showing.svg, "The puzzle"),
    palette: [
      el("div", { class: "scroll" }, el("div", { class: "sheet", "--across": width }, cells)),
      helpText("An empty cell is a hole. Paste a block from a spreadsheet into any cell to replace the board."),
      inRow(
        sizeField(id, "Width", width, MOST_NUMBERS_ACROSS, (size) => resizeNumbers(bench, size, height)),
        sizeField(id, "Height", height, MOST_NUMBERS_ACROSS, (size) => resizeNumbers(bench, width, size)),
        /** @type {const} */ (["turn", "flip"]).map((key) =>
          tickBox(`May ${key}`, record[key], (isOn) => change(reforming((next) => (next[key] = isOn)))),
        ),
        tickBox("Lock cells against Repair", numberTools.isLocking, (isOn) => (numberTools.isLocking = isOn)),
      ),
      helpText("Its pieces. Pick one to remove it:"),
      inRow(own),
      el(
        "details",
        {},
        el("summary", {}, "Add a piece"),
        inRow(
          named,
          shapePad(numberTools.shape, (shape) => (numberTools.shape = shape)),
          action("Add this shape", () => add(numberTools.shape)),
        ),
      ),
    ],
  };
}
