// A cross-off grid: a box for each pair of a row's entry and a column's, to be crossed off or ticked.

import { button, hasModifier, html, withArrowKeys, withAttributes } from "../player/dom.js";
import { pairKey } from "./worksheet.js";

/** @import { Marks } from "../player/types.js" */
/** @import { Sign } from "./worksheet.js" */

/** @typedef {{node: HTMLElement, draw(signOf: (one: string, other: string) => Sign, marks: Marks): void}} CrossOff */

/** @type {Record<string, boolean | null>} */
const SIGN_KEYS = { x: false, o: true, Backspace: null, Delete: null };

/**
 * Returns a grid in which each list of rows meets each list of columns. In a staircase, each meets one fewer.
 * @param {{rows: string[][], columns: string[][], isStaircase?: boolean}} lists
 * @param {(entry: string) => string} labelOf
 * @param {(one: string, other: string, holds: boolean | null) => void} mark
 * @returns {CrossOff}
 */
export function crossOff({ rows, columns, isStaircase }, labelOf, mark) {
  /** @type {{box: HTMLElement, one: string, other: string, next: boolean | null}[]} */
  const boxes = [];

  /** @type {(one: string, other: string, x: number, y: number) => HTMLElement} */
  function boxFor(one, other, x, y) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) =>
      event.key in SIGN_KEYS && !hasModifier(event) && mark(one, other, SIGN_KEYS[event.key]);
    const box = button("", () => mark(one, other, own.next), {
      "data-at": `${x},${y}`,
      "data-start": !x && !y,
      onkeydown,
    });
    const own = { box, one, other, next: /** @type {boolean | null} */ (false) };
    boxes.push(own);
    return html("td", { class: x % columns[0].length ? null : "first" }, box);
  }

  const heads = columns.flat().map((entry) => html("th", { scope: "col" }, html("span", {}, labelOf(entry))));
  const bodies = rows.map((list, index) => {
    const met = columns.slice(0, isStaircase ? columns.length - index : undefined).flat();
    const lines = list.map((one, y) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, labelOf(one)),
        met.map((other, x) => boxFor(one, other, x, index * list.length + y)),
      ),
    );
    return html("tbody", {}, lines);
  });
  const table = html("table", {}, html("thead", {}, html("tr", {}, html("td"), heads)), bodies);
  return {
    node: withArrowKeys(html("div", { class: `cross-off scroll ${isStaircase ? "staircase" : ""}` }, table)),
    draw(signOf, { facts = [], rival = [], argument = [] }) {
      const [found, doubted] = [facts, [...rival, ...argument.flat()]].map(
        (some) => new Map(some.map(([what, at, holds]) => [pairKey(what, at), holds])),
      );
      for (const own of boxes) {
        const [key, sign] = [pairKey(own.one, own.other), signOf(own.one, own.other)];
        const holds = doubted.get(key) ?? found.get(key) ?? sign?.holds;
        own.next = !sign || sign.isImplied ? Boolean(sign?.holds) : sign.holds ? null : true;
        own.box.textContent = holds === undefined ? "" : holds ? "✓" : "✗";
        withAttributes(own.box, {
          class: doubted.has(key)
            ? "rival"
            : found.has(key)
              ? "found"
              : sign?.isImplied
                ? "implied"
                : holds
                  ? "yes"
                  : null,
          "aria-label": `${labelOf(own.one)} and ${labelOf(own.other)}: ${sign ? (sign.holds ? "yes" : "no") : "open"}`,
        });
      }
    },
  };
}

/**
 * Returns the staircase in which every list meets every other once, as logic puzzles are printed.
 * @param {string[][]} lists
 */
export const staircaseOf = ([first, ...others]) => ({
  rows: [first, ...others.slice(1).reverse()],
  columns: others,
  isStaircase: true,
});
