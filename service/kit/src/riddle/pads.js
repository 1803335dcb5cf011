// Pads with blocks on them, and trays of the rest. Pick a block and then its pad, or drag it there with a mouse.

import { button, focusOn, html, refill } from "../player/dom.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Marks } from "../player/types.js" */
/** @import { Riddle } from "./riddle.js" */

/**
 * @param {Riddle} riddle
 * @param {(entry: string) => string} labelOf
 * @param {(block: string, pad: number | null) => void} put
 */
export function padFloor({ layout, entries, pads }, labelOf, put) {
  const node = html("div", { class: "floor" });
  /** @type {string | null} */
  let held = null;
  let redraw = () => {};

  /** @param {number | null} pad */
  function drop(pad) {
    const block = held;
    held = null;
    if (block !== null) put(block, pad);
    redraw();
    return block;
  }

  /** @type {(block: string, pad: number | null, kind: string) => HTMLElement} */
  function blockButton(block, pad, kind) {
    /** @param {MouseEvent} event */
    const pick = (event) => {
      event.stopPropagation();
      if (held !== null && pad !== null) return drop(held === block ? null : pad);
      held = held === block ? null : block;
      redraw();
      if (held !== null && !event.detail) focusOn(node, ".pad .number");
    };
    /** @param {DragEvent} event */
    const ondragstart = (event) => event.dataTransfer?.setData("text/plain", (held = block));
    const attributes = {
      class: `block ${kind}`,
      "data-start": true,
      "data-key": `block ${block}`,
      "aria-pressed": held === block,
    };
    return button(block, pick, { ...attributes, draggable: "true", ondragstart, ondragend: () => (held = null) });
  }

  /** @param {number | null} pad */
  const target = (pad) => ({
    /** @param {MouseEvent} event */
    onclick: (event) => drop(pad) !== null && !event.detail && focusOn(node, ".tray .block"),
    /** @param {DragEvent} event */
    ondragover: (event) => held !== null && event.preventDefault(),
    /** @param {DragEvent} event */
    ondrop(event) {
      event.preventDefault();
      drop(pad);
    },
  });

  /** @type {(moves: (string | null)[][], marks: Marks, faults: Fault[]) => void} */
  function draw(moves, marks, faults) {
    redraw = () => draw(moves, marks, faults);
    const blamed = faults.flatMap((fault) => fault.places);
    const hinted = [...(marks.facts ?? []), ...(marks.rival ?? [])].flatMap(([what, at, holds]) =>
      holds ? [what, at] : [],
    );
    /** @param {string} name */
    const kindOf = (name) => (blamed.includes(name) ? "fault" : hinted.includes(name) ? "hinted" : "");
    const laid = layout.points.map(([x, y], pad) =>
      html(
        "div",
        { class: `pad ${kindOf(pads[pad])}`, "--x": x + 1, "--y": y + 1, ...target(pad) },
        html(
          "button",
          { type: "button", class: "number", "data-key": pads[pad], "aria-label": `Put it on ${pad + 1}` },
          labelOf(pads[pad]),
        ),
        moves.map(({ [pad]: block }) =>
          block === null ? html("span", { class: "slot" }) : blockButton(block, pad, kindOf(block)),
        ),
      ),
    );
    const trays = entries.map((own, set) =>
      html(
        "div",
        { class: "tray", ...target(null) },
        own.filter((block) => !moves[set].includes(block)).map((block) => blockButton(block, null, kindOf(block))),
      ),
    );
    const left = scroller.scrollLeft;
    refill(scroller, html("div", { class: `pads ${held === null ? "" : "wanted"}`, "--across": layout.width }, laid));
    refill(trayRows, trays);
    scroller.scrollLeft = left;
  }

  const [scroller, trayRows] = [html("div", { class: "scroll" }), html("div")];
  node.append(scroller, trayRows);
  return { node, draw };
}
