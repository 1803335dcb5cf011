// Controls that more than one family's editor has.

import { action, labeled } from "../controls.js";
import { el } from "../elements.js";
import { keptField } from "../kept-field.js";
import { Refusal } from "../server.js";

/** @import { Content } from "../elements.js" */

/** @type {(owner: string, label: string, value: number, most: number, set: (value: number) => unknown) => Content} */
export function sizeField(owner, label, value, most, set) {
  /** @param {string} text */
  function apply(text) {
    const size = Number(text);
    if (!Number.isInteger(size) || size < 1 || size > most) throw new Refusal(`it must be from 1 to ${most}`);
    return set(size);
  }
  return labeled(
    label,
    keptField(owner, label, String(value), apply, { type: "number", min: 1, max: most, class: "short" }),
  );
}

/** @type {(rows: string[], set: (rows: string[]) => unknown) => Content} */
export function shapePad(rows, set) {
  const squares = rows.map((row, y) =>
    [...row].map((mark, x) =>
      action("", () => set(rows.with(y, [...row].with(x, mark === "X" ? "." : "X").join(""))), {
        "aria-pressed": mark === "X",
        "aria-label": `Square ${x},${y}`,
      }),
    ),
  );
  return el("div", { class: "shape-pad", role: "group", "aria-label": "The shape" }, squares);
}
