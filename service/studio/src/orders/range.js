// The Range view: a heat map of what a generator makes. A click on a bin shows its puzzles.

import { action, download, helpText, inRow, pressableMap } from "../controls.js";
import { el } from "../elements.js";
import { gallery, Pictures } from "../gallery.js";
import { Query } from "../query.js";
import { redraw } from "../screen.js";
import { setup } from "../server.js";
import { addToAPack } from "../shelf/adding.js";
import { counted } from "../words.js";
import { OrderForm, showResults } from "./form.js";

/** @import { Content } from "../elements.js" */
/** @import { PuzzleRecord } from "../types.js" */

/** @typedef {{x: number, y: number, count: number, bounds: string, puzzles: PuzzleRecord[]}} Bin */
/** @typedef {{seed: number | bigint, summary: string, svg: string, csv: string, bins: Bin[]}} RangeMap */

const rangeForm = new OrderForm(
  "range",
  { family: "witness", count: "150" },
  () => setup.sorts.filter(({ metrics }) => Object.keys(metrics).length),
  ({ metrics }) => [
    {
      name: "x",
      metavar: "METRIC",
      choices: Object.keys(metrics),
      help: "The measure along the bottom.",
      shown: "first",
    },
    { name: "y", metavar: "METRIC", choices: Object.keys(metrics), help: "The measure up the side.", shown: "first" },
    { name: "bins", metavar: "N", help: "Along each axis. Default: 10.", shown: "more" },
  ],
);
/** @type {Query<RangeMap>} */
const rangeQuery = new Query("range", { isSlow: true });
const binPictures = new Pictures();
let mapped = { isAsked: false, node: /** @type {Element | null} */ (null), bin: "" };

function askForMap() {
  mapped = { isAsked: true, node: null, bin: "" };
  rangeQuery.assume(rangeForm.request(), undefined);
  rangeQuery.again();
  redraw();
  showResults();
}

/** @type {(map: RangeMap) => Content} */
function mapParts({ seed, summary, svg: picture, csv, bins }) {
  mapped.node ??= pressableMap(picture, "data-bin", (bin) => (mapped.bin = bin));
  for (const each of mapped.node.querySelectorAll("[data-bin]"))
    each.ariaPressed = String(each.getAttribute("data-bin") === mapped.bin);
  const bin = bins.find(({ x, y }) => mapped.bin === `0 ${x} ${y}`);
  const title =
    bin &&
    (bin.count > bin.puzzles.length ? `${bin.puzzles.length} of ${bin.count} puzzles` : counted(bin.count, "puzzle"));
  return [
    inRow(
      el("span", { role: "status" }, `${summary}. Seed ${seed}.`),
      action("Download CSV", () => download("range.csv", csv)),
    ),
    el("div", { class: "heat-map" }, mapped.node),
    bin
      ? [
          el("h2", {}, title, " ", el("small", {}, bin.bounds)),
          gallery(bin.puzzles, binPictures, (record) => action("Add to a pack", () => addToAPack([record]))),
        ]
      : helpText("Pick a bin to see its puzzles."),
  ];
}

export function rangeView() {
  const { reply, error } = rangeQuery;
  const about =
    "A few puzzles say little about a generator. A map of many shows what it favors, and what it never makes.";
  const meanings = Object.entries(rangeForm.sort.metrics).map(([name, help]) =>
    el("li", {}, el("strong", {}, name), `: ${help}`),
  );
  return el(
    "div",
    { class: "beside-form" },
    rangeForm.view("Map it", askForMap, error),
    el(
      "div",
      { class: "stack results" },
      reply
        ? mapParts(reply)
        : el(
            "p",
            { class: "help", role: "status" },
            mapped.isAsked && error === undefined ? "Making and measuring…" : about,
          ),
      el("details", {}, el("summary", {}, "What the measures mean"), el("ul", { class: "listed" }, meanings)),
    ),
  );
}
