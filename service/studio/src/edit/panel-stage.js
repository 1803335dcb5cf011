// The panel as the editor shows it. Its size depends only on the board, so no verdict moves it.

import { panelBoard } from "../../../kit/src/panel/board.js";
import { Canvas } from "../../../kit/src/panel/canvas.js";
import { pathOf } from "../../../kit/src/panel/line.js";
import { factsPicture, ringsAround, spotsOf } from "../../../kit/src/panel/marks.js";
import { readPanel } from "../../../kit/src/panel/panel.js";
import { linePictures, panelPicture } from "../../../kit/src/panel/picture.js";
import { ARROW_STEPS, svg, withAttributes } from "../../../kit/src/player/dom.js";
import { byKey } from "../controls.js";
import { el } from "../elements.js";
import { writeExactly } from "../exact-json.js";
import { attempt } from "../screen.js";

/** @import { Content } from "../elements.js" */
/** @import { Answer, Bench, PanelRecord } from "../types.js" */

/** The last picture, and what it was made from. */
let panelShown = { from: "", node: /** @type {Element | null} */ (null) };

/** @type {(from: unknown, make: () => Element) => Element} */
function remembered(from, make) {
  if (panelShown.from !== writeExactly(from) || !panelShown.node)
    panelShown = { from: writeExactly(from), node: make() };
  return /** @type {Element} */ (panelShown.node);
}

/** @type {(canvas: Canvas, line: Answer | undefined) => number[]} */
function spotsAlong(canvas, line) {
  const path = line && pathOf(canvas.panel.geometry, /** @type {string[]} */ (line));
  return Array.isArray(path) ? path : [];
}

/**
 * Returns the panel with its intended line, solid; another answer, dotted; and the clues that the verdict names.
 * @type {(canvas: Canvas, bench: Bench<PanelRecord>) => Element}
 */
function markedPanel(canvas, { reading: { record, glyphs }, report, showing }) {
  const { clues } = canvas.panel;
  /** @param {number[]} positions */
  const spotsOfClues = (positions = []) => positions.flatMap((position) => clues[position]?.spot ?? []);
  const padlocks = spotsOfClues(record.locked).map((spot) =>
    svg("path", {
      class: "padlock",
      transform: `translate(${canvas.points[spot]})`,
      d: "M14-28h18v14h-18zM18-28v-4a5 5 0 0 1 10 0v4",
    }),
  );
  const under = [
    ...linePictures(canvas, spotsAlong(canvas, record.solution)),
    factsPicture(canvas, showing.forced ?? [], "found"),
    svg("g", { class: "other" }, linePictures(canvas, spotsAlong(canvas, showing.answer))),
  ];
  const blamed = [
    ...spotsOfClues(report?.conflict),
    ...spotsOf(canvas, report?.faults?.flatMap((own) => own.places) ?? []),
  ];
  const spare = spotsOfClues([...(report?.spare ?? []), ...(report?.spare_groups ?? []).flat()]);
  const over = [...ringsAround(canvas, blamed, "fault"), ...ringsAround(canvas, spare, "spare"), ...padlocks];
  return withAttributes(panelPicture(canvas, under, over, glyphs), { role: "img", "aria-label": "The panel" });
}

/**
 * Returns the panel, with a button on each place of this `home`, such as "cell".
 * @type {(bench: Bench<PanelRecord>, tool: string, home: string, use: (place: string) => unknown) => Content}
 */
export function paintingStage(bench, tool, home, use) {
  const { record } = bench.reading;
  const canvas = new Canvas(readPanel(record));
  const { geometry, clues } = canvas.panel;
  /** @type {Record<string, (spot: number) => boolean>} */
  const homes = {
    track: (spot) => !geometry.isCell(spot),
    edge: (spot) => geometry.isEdge(spot),
    cell: (spot) => geometry.isCell(spot),
    clue: (spot) => clues.some((clue) => clue.spot === spot) || (tool === "erase" && geometry.missing.has(spot)),
  };
  const spots = [...geometry.names.keys()].filter(homes[home]);
  const buttons = spots.map((spot, index) => {
    const [[cx, cy], at] = [canvas.points[spot], geometry.names[spot]];
    const onclick = () => attempt(() => use(at));
    /** @param {KeyboardEvent & {currentTarget: Element}} event */
    function onkeydown(event) {
      if (!ARROW_STEPS[event.key]) return byKey(onclick)(event);
      event.preventDefault();
      const next =
        event.currentTarget.parentNode?.children[spots.indexOf(canvas.nextOf(spots, spot, ARROW_STEPS[event.key]))];
      /** @type {SVGElement} */ (next).focus();
    }
    const r = geometry.isCell(spot) ? (home === "cell" ? 50 : 30) : home === "edge" ? 34 : 25;
    return el("circle", {
      cx,
      cy,
      r,
      onclick,
      onkeydown,
      class: "spot",
      role: "button",
      tabindex: index ? -1 : 0,
      "aria-label": `${tool} at ${at}`,
    });
  });
  return [
    remembered([record, bench.report, bench.showing], () => markedPanel(canvas, bench)),
    el("svg", { viewBox: `0 0 ${canvas.size}`, role: "group", "aria-label": "Its places" }, buttons),
  ];
}

/**
 * Returns a panel on which the setter draws a line, as a player would. `drawn` is given each that reaches an end.
 * @type {(bench: Bench<PanelRecord>, drawn: (line: Answer) => unknown) => Element}
 */
export const tracingStage = ({ id, reading: { record, glyphs } }, drawn) =>
  remembered([id, record], () => {
    const panel = readPanel(record);
    const intended = spotsAlong(new Canvas(panel), record.solution).map((spot) => panel.geometry.names[spot]);
    const board = panelBoard(panel, {
      record,
      extras: { glyphs },
      saved: (part) => (part === "moves" ? intended : null),
      changed: () => board.draw({}, []),
      submit: () => attempt(() => drawn(board.answer())),
      say() {},
      isSolved: () => false,
    });
    board.draw({}, []);
    return board.node;
  });
