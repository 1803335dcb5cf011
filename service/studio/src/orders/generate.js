// The Generate view: the order form, every job, and one job's puzzles to keep or drop.

import { isObject } from "../../../kit/src/records.js";
import { action, helpText, inRow, tickBox, toggled } from "../controls.js";
import { el } from "../elements.js";
import { parseExactly, writeExactly } from "../exact-json.js";
import { gallery, PAGE_LENGTH, pager, Pictures } from "../gallery.js";
import { Query } from "../query.js";
import { redraw } from "../screen.js";
import { askServer } from "../server.js";
import { addToAPack } from "../shelf/adding.js";
import { takeAway } from "../shelf/take-away.js";
import { counted, spaced } from "../words.js";
import { everySort, OrderForm, showBlamedField, showResults } from "./form.js";
import { followJobs, following, isUnfinished, jobCard, jobName, jobNotes, jobPack, noteOnJob } from "./jobs.js";

/** @import { Content } from "../elements.js" */
/** @import { Job, PuzzleRecord } from "../types.js" */

const DOUBLE_CLICK_MILLISECONDS = 1000;
const MOST_IN_A_PACK = 2000;

const orderForm = new OrderForm("order", { family: "witness", count: "12" }, everySort, () => [
  { name: "ramp", metavar: "", help: "Put them in order, from easy to hard.", shown: "first" },
  {
    name: "spread",
    metavar: "X,Y",
    help: "Two measures, such as length,turns, on which they are to vary evenly.",
    shown: "more",
  },
  { name: "allow_repeats", metavar: "", help: "Let a puzzle come twice.", shown: "more" },
]);
const ordering = { last: "", until: 0, error: /** @type {unknown} */ (undefined) };
const jobPictures = new Pictures();
let browsing = { id: "", page: 0, records: /** @type {PuzzleRecord[]} */ ([]) };

/** @type {(job: Job, query?: string) => Promise<PuzzleRecord[]>} */
const jobRecords = async (job, query) =>
  (await (await jobPack(job, query)).text())
    .split("\n")
    .filter(Boolean)
    .map((line) => parseExactly(line));

/** @type {Query<PuzzleRecord[]>} */
const pageQuery = new Query("", {
  /** @type {(route: string, body: {job: Job, page: number}) => Promise<PuzzleRecord[]>} */
  send: (_, { job, page }) => jobRecords(job, `&skip=${page * PAGE_LENGTH}&limit=${PAGE_LENGTH}`),
});

/** @param {Record<string, unknown>} request */
const orderInWords = (request) =>
  Object.entries(request)
    .filter(([name, value]) => value !== undefined && !["family", "count", "seed"].includes(name))
    .map(([name, value]) =>
      value === true ? spaced(name) : `${spaced(name)} ${isObject(value) ? "from a file" : [value].flat().join(" + ")}`,
    )
    .join(", ");

async function placeOrder() {
  const request = orderForm.request();
  if (ordering.last === writeExactly(request) && Date.now() < ordering.until) return;
  Object.assign(ordering, { last: writeExactly(request), until: Infinity, error: undefined });
  try {
    /** @type {Job} */
    const { id } = await askServer("jobs", request);
    noteOnJob(id, { about: orderInWords(request) });
    ordering.until = Date.now() + DOUBLE_CLICK_MILLISECONDS;
    await followJobs();
    location.hash = `generate=${id}`;
    showResults();
  } catch (error) {
    Object.assign(ordering, { until: 0, error });
    showBlamedField();
  }
  redraw();
}

/** @type {(job: Job) => Content} */
function jobGallery(job) {
  if (browsing.id !== job.id) browsing = { id: job.id, page: 0, records: [] };
  const { page } = browsing;
  // A ramp's order is settled only at its end, so its page is fetched again then.
  const held = [Math.min(job.made, (page + 1) * PAGE_LENGTH), isUnfinished(job)];
  browsing.records = pageQuery.about({ job: { id: job.id }, page, held }) ?? browsing.records;
  const { dropped = [] } = jobNotes(job.id);
  const kept = async () => (await jobRecords(job)).filter(({ id }) => !dropped.includes(String(id)));
  const count = job.made - dropped.length;
  /** @param {PuzzleRecord} record */
  const keeper = ({ id = "" }) =>
    tickBox("Keep", !dropped.includes(id), () => noteOnJob(job.id, { dropped: toggled(dropped, id) }));
  const turner = pager(page, job.made, (to) => (browsing.page = to));
  return [
    job.made > MOST_IN_A_PACK
      ? helpText(`A pack on the shelf holds up to ${counted(MOST_IN_A_PACK, "puzzle")}. Download these instead.`)
      : inRow(
          action(`Add ${count} to a pack`, async () => addToAPack(await kept()), { class: "main", disabled: !count }),
          action(`Take ${count} away`, async () => takeAway(jobName(job), await kept()), { disabled: !count }),
        ),
    pageQuery.trouble(),
    turner,
    gallery(browsing.records, jobPictures, keeper),
    turner,
  ];
}

/** @param {string} id of the job to look through; by default the newest */
export function generateView(id) {
  const { jobs, trouble } = following;
  const open = jobs?.find((job) => job.id === id) ?? jobs?.[0];
  const others = jobs?.filter((job) => job !== open) ?? [];
  const lost = el(
    "p",
    { class: "trouble", role: "alert" },
    `${trouble} Your orders are kept, and carry on when it is back. `,
    action("Try again", followJobs),
  );
  return el(
    "div",
    { class: "beside-form" },
    orderForm.view("Generate", placeOrder, ordering.error),
    el(
      "div",
      { class: "stack results" },
      trouble && lost,
      others.length > 0 &&
        el(
          "details",
          { open: others.some(isUnfinished) || undefined },
          el("summary", {}, `Other orders (${others.length})`),
          el(
            "ul",
            { class: "stack" },
            others.map((job) => jobCard(job, false)),
          ),
        ),
      open
        ? [el("ul", {}, jobCard(open, true)), open.made > 0 && jobGallery(open)]
        : helpText("Each puzzle is proved to have exactly one solution. They will appear here."),
    ),
  );
}
