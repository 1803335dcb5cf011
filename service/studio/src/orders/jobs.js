// The server's jobs: following them, and their list.

import { isObject } from "../../../kit/src/records.js";
import { accepts, action, download, inRow, linkTo, settings } from "../controls.js";
import { el } from "../elements.js";
import { causeOf, redraw } from "../screen.js";
import { askServer, callServer, setup } from "../server.js";
import { counted, reworded } from "../words.js";

/** @import { Content } from "../elements.js" */
/** @import { Job } from "../types.js" */

const POLL_MILLISECONDS = { busy: 400, idle: 3000 };

/** The jobs as last heard of, the newest first; and why they could not be heard of since. */
export const following = { jobs: /** @type {Job[] | null} */ (null), trouble: "", timer: 0, turn: 0 };

/** @param {Job} job */
export const isUnfinished = ({ state }) => state === "queued" || state === "running";

/** Fetches the jobs, now and for as long as their view is open. A server that has gone is waited for. */
export async function followJobs() {
  const turn = ++following.turn;
  clearTimeout(following.timer);
  const heard = await askServer("jobs").then(
    (jobs) => ({ jobs: /** @type {Job[]} */ (jobs).reverse(), trouble: "" }),
    (error) => ({ trouble: causeOf(error) }),
  );
  if (turn !== following.turn) return;
  Object.assign(following, heard);
  redraw();
  const pace = following.jobs?.some(isUnfinished) ? "busy" : "idle";
  if (location.hash.startsWith("#generate") && !following.trouble.includes("token"))
    following.timer = setTimeout(followJobs, POLL_MILLISECONDS[pace]);
}

/**
 * Returns what this browser knows of a job: its order in words, and the ids of the puzzles that were dropped.
 * @type {(id: string) => {about?: string, dropped?: string[]}}
 */
export function jobNotes(id) {
  const stored = settings.get(`job:${id}`);
  return isObject(stored) ? stored : {};
}

/** @type {(id: string, notes: ReturnType<typeof jobNotes>) => void} */
export const noteOnJob = (id, notes) => settings.set(`job:${id}`, { ...jobNotes(id), ...notes });

/** @param {Job} job */
export const jobName = ({ family }) => setup.sorts.find(({ name }) => name === family)?.label ?? "Mixed puzzles";

/** @type {(job: Job, query?: string) => Promise<Response>} */
export const jobPack = ({ id }, query = "") => callServer("GET", `jobs/${id}/pack?partial=true${query}`);

/** @type {(job: Job) => [kind: string, words: string]} */
function stateOf({ state, made, count, error }) {
  const some = `${made.toLocaleString("en")} of ${count.toLocaleString("en")}`;
  if (state === "done") return ["good", `✓ Done: ${counted(made, "puzzle")}, each proved unique.`];
  if (state === "failed") return ["bad", `✗ Failed after ${some}. ${causeOf(reworded(error ?? ""))}`];
  if (state === "cancelled") return ["warn", `■ Stopped after ${some}.`];
  return ["", state === "queued" ? "Waiting its turn." : `Making them: ${some}.`];
}

/** @type {(job: Job, isOpen: boolean) => Content} */
export function jobCard(job, isOpen) {
  const [kind, words] = stateOf(job);
  /** @type {(method: string, route: string) => Promise<void>} */
  const tell = (method, route) => callServer(method, route).then(followJobs);
  async function remove() {
    const loss = `${counted(job.made, "puzzle")} of this order. Any that you added to a pack stay there`;
    if (!job.made || (await accepts("This would go", [loss], "Delete"))) await tell("DELETE", `jobs/${job.id}`);
  }
  const save = async () => download(`${job.family ?? "mixed"}-${job.seed}.jsonl`, await (await jobPack(job)).blob());
  return el(
    "li",
    { key: job.id, class: "verdict job", "data-kind": kind, "aria-current": isOpen },
    el(
      "p",
      {},
      el("strong", {}, jobName(job)),
      " ",
      el("small", {}, [jobNotes(job.id).about, `seed ${job.seed}`].filter(Boolean).join(", ")),
    ),
    el("p", {}, words),
    job.state === "running" && el("progress", { max: job.count, value: job.made, "aria-label": "Made" }),
    inRow(
      job.made > 0 && [!isOpen && linkTo("Look through", `generate=${job.id}`), action("Download", save)],
      isUnfinished(job) && action("Stop", () => tell("POST", `jobs/${job.id}/cancel`)),
      action("Delete", remove),
    ),
  );
}
