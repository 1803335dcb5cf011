// Taking a pack away: as JSON, a page that plays it, a book, pictures or a dataset.

import { isObject } from "../../../kit/src/records.js";
import { action, download, helpText, inRow, labeled, menu, settings, textBox, tickBox } from "../controls.js";
import { el } from "../elements.js";
import { asJsonLines } from "../exact-json.js";
import { causeOf, inDialog } from "../screen.js";
import { askServer } from "../server.js";
import { counted, labelFor, reworded } from "../words.js";

/** @import { PuzzleRecord } from "../types.js" */

/** @type {Record<string, [label: string, ending: string, about: string]>} */
const FORMS = {
  book: ["Book", ".pdf", "A PDF to print or sell, with rules, chapters, grades and answers."],
  page: ["Playable page", ".html", "One file that plays offline, on a phone or a laptop."],
  pack: ["JSON", ".jsonl", "The whole pack, with its solutions and certificates. Import it to get the pack back."],
  players: ["JSON for players", "-players.jsonl", "For a game to ship: no solutions, and nothing that hints at them."],
  dataset: ["Dataset", "-dataset.jsonl", "Questions and answers, for a reasoning benchmark."],
  pictures: ["Pictures", ".zip", "Each puzzle and each answer as an SVG, for a layout of your own."],
};

/** @type {Record<string, string[][]>} the first of each is the usual one */
const BOOK_CHOICES = {
  paper: [
    ["a4", "A4"],
    ["a5", "A5"],
    ["letter", "Letter"],
    ["6x9", "6×9 in"],
  ],
  per_page: [["", "as suits the paper"], ["1"], ["2"], ["4"], ["6"], ["9"], ["12"]],
  chapters: [["pack", "the pack's own"], ["kind", "by kind"], ["grade", "by grade"], ["none"]],
  notes: [
    ["puzzles", "with the puzzles"],
    ["answers", "with the answers"],
    ["none", "left out"],
  ],
};

/**
 * Has the server make a file, and downloads it. Returns the warnings.
 * @type {(name: string, request: object) => Promise<string[]>}
 */
export async function downloadExport(name, request) {
  /** @type {{file: string, warnings: string[]}} */
  const { file, warnings } = await askServer("studio/export", request);
  download(
    name,
    Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)),
  );
  return warnings.map((warning) => causeOf(reworded(warning)));
}

/** @type {(name: string, records: PuzzleRecord[]) => Promise<unknown>} */
export function takeAway(name, records) {
  const stored = settings.get("take-away");
  /** @type {Record<string, unknown>} */
  const chosen = { to: "book", grades: true, ...(isObject(stored) ? stored : {}) };
  let [title, isBusy, outcome, problem] = [name, false, [""], ""];

  /** @type {(key: string) => (value: unknown) => void} */
  const setter = (key) => (value) => settings.set("take-away", Object.assign(chosen, { [key]: value }));
  /** @type {(key: string, text: string) => import("../elements.js").Content} */
  const switchFor = (key, text) => tickBox(text, chosen[key] === true, setter(key));

  async function make() {
    const { to, hints, traces, per_page: perPage, ...book } = chosen;
    const file = (title.trim() || name) + FORMS[String(to)][1];
    // A certificate is most of a record, and none of these needs it.
    const sent = records.map((record) => ({ ...record, certificate: undefined }));
    const request = {
      to,
      hints,
      traces,
      title: title.trim() || name,
      records: sent,
      book: { ...book, ids: false, per_page: Number(perPage) || null },
    };
    [isBusy, outcome, problem] = [true, [], ""];
    try {
      const warnings = to === "pack" ? download(file, asJsonLines(records)) : await downloadExport(file, request);
      outcome = [`Downloaded “${file}”.`, ...(warnings ?? [])];
    } catch (error) {
      problem = causeOf(error);
    }
    isBusy = false;
  }

  const bookFields = () => [
    ["subtitle", "author"].map((key) => labeled(labelFor(key), textBox(String(chosen[key] ?? ""), setter(key)))),
    labeled("Imprint, such as a copyright line", textBox(String(chosen.imprint ?? ""), setter("imprint"))),
    Object.entries(BOOK_CHOICES).map(([key, options]) =>
      labeled(labelFor(key), menu(options, String(chosen[key] ?? options[0][0]), setter(key))),
    ),
    switchFor("grades", "Print grades"),
  ];
  return inDialog(`Take away ${counted(records.length, "puzzle")}`, () => [
    inRow(
      Object.entries(FORMS).map(([to, [label]]) =>
        action(label, () => setter("to")(to), { "aria-pressed": chosen.to === to }),
      ),
    ),
    helpText(FORMS[String(chosen.to)][2]),
    el(
      "div",
      { class: "fields" },
      labeled(
        "Title",
        textBox(title, (typed) => (title = typed)),
      ),
      chosen.to === "book" && bookFields(),
      chosen.to === "page" && switchFor("hints", "With hints, which put the answers in the file"),
      chosen.to === "dataset" && switchFor("traces", "With worked solutions"),
    ),
    inRow(
      action(isBusy ? "Making it…" : problem ? "Try again" : "Download", () => isBusy || make(), {
        class: "main",
        "aria-disabled": isBusy,
      }),
    ),
    el("p", { role: "alert" }, problem),
    el(
      "div",
      { role: "status" },
      outcome.map((line) => el("p", {}, line)),
    ),
  ]);
}
