// Repair, Prune and Finish: the solver proposes, and the draft changes only when the setter picks a proposal.

import { action, helpText, inRow, pictureOf } from "../controls.js";
import { el } from "../elements.js";
import { optionField, samplesQuery } from "../orders/fields.js";
import { Query } from "../query.js";
import { causeOf, inDialog } from "../screen.js";
import { askServer, setup } from "../server.js";
import { counted, reworded } from "../words.js";
import { replacing } from "./changes.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, PuzzleRecord, Reading } from "../types.js" */

/** @typedef {{record: PuzzleRecord, edits: string[]}} Proposal */

const PROPOSALS = 3;
const SECONDS_TO_PROPOSE = 20;
const FINISHING_OPTIONS = ["style", "symbols", "difficulty"];

/** @type {Record<string, unknown>} */
const finishing = {};

/**
 * Shows the proposals that `find` gives for a request, which the `controls` may change, and applies the one picked.
 * @template Request
 * @param {Bench} bench
 * @param {{title: string, controls: () => Content, request: () => Request, none: string}} parts
 * @param {(request: Request, signal: AbortSignal) => Promise<Proposal[]>} find
 */
async function propose(bench, { title, controls, request, none }, find) {
  /** @type {Query<(Proposal & {svg: string})[]>} */
  const query = new Query("", {
    isSlow: true,
    async send(_, body, signal) {
      const found = await find(body, signal);
      /** @type {string[]} */
      const pictures = await askServer("studio/pictures", {
        records: found.map(({ record }) => record),
        solutions: true,
      });
      return found.map((each, index) => ({ ...each, svg: pictures[index] }));
    },
  });
  const picked = await inDialog(title, (/** @type {(record: PuzzleRecord) => void} */ close) => {
    const cards = query.about(request())?.map(({ record, edits, svg }, index) =>
      el(
        "figure",
        { class: "card" },
        pictureOf(svg, `Proposal ${index + 1}, with its one solution`),
        action("Use this", () => close(record), { class: "main" }),
        el(
          "figcaption",
          {},
          edits.map((edit) => el("small", {}, causeOf(reworded(edit)))),
        ),
      ),
    );
    const shown = cards?.length ? el("div", { class: "gallery" }, cards) : el("p", { role: "alert" }, none);
    return [controls(), el("div", { class: "proposals" }, cards ? shown : query.meanwhile("The solver is at work…"))];
  });
  if (picked) await bench.change(replacing(picked));
}

/**
 * Returns the clues that only the first reading has.
 * @type {(one: Reading, other: Reading) => string[]}
 */
const onlyIn = (one, other) =>
  one.clues.filter((text, position) => position !== one.clues.indexOf(text) || !other.clues.includes(text));

/** @param {Bench} bench */
export function offerRepairs(bench) {
  const { record } = bench.reading;
  const about = record.solution
    ? "Each of these keeps your intended answer, and makes it the only one."
    : "You have no intended answer yet, so each of these has its own, which is drawn on it. To have one of your choice, close this and choose it first.";
  const none = `No repair was found. Unlock some clues${record.solution ? ", or choose another answer" : ""}.`;
  const request = () => ({ puzzle: record, count: PROPOSALS, timeout: SECONDS_TO_PROPOSE });
  return propose(bench, { title: "Repair", controls: () => helpText(about), request, none }, async (body, signal) => {
    /** @type {{repairs: {puzzle: PuzzleRecord, edits: string[]}[]}} */
    const { repairs } = await askServer("repair", body, signal);
    return repairs.map(({ puzzle, edits }) => ({
      record: puzzle,
      edits: edits.map((edit) => edit.replace(/ clues\[\d+\]/, "")),
    }));
  });
}

/** @param {Bench} bench */
export function offerPruning(bench) {
  let seed = 0;
  const controls = () =>
    inRow(
      helpText("This is still unique, and every unlocked clue in it is needed."),
      action("Try another way", () => seed++),
    );
  const request = () => ({ puzzle: bench.reading.record, seed, timeout: SECONDS_TO_PROPOSE });
  return propose(bench, { title: "Prune", controls, request, none: "" }, async (body, signal) => {
    /** @type {Reading} */
    const pruned = await askServer("studio/read", { puzzle: await askServer("prune", body, signal) });
    const edits = onlyIn(bench.reading, pruned).map((text) => `remove ${text}`);
    return [{ record: pruned.record, edits: edits.length ? edits : ["no clue can go"] }];
  });
}

/** @param {Bench} bench */
export function offerFinishes(bench) {
  const { record, clues } = bench.reading;
  const options = FINISHING_OPTIONS.flatMap((own) => setup.sorts[0].options.filter(({ name }) => name === own));
  let seed = Date.now();
  const controls = () => [
    helpText(
      `Your board, starts, ends and clues stay${record.solution ? ", and so does your line" : ""}. Clues are added until it is unique.`,
    ),
    el(
      "div",
      { class: "fields" },
      options.map((option) =>
        optionField(option, finishing, { pictures: samplesQuery.about({}), sort: "witness", changed() {} }),
      ),
    ),
    inRow(action("Show me others", () => seed++)),
  ];
  const request = () => ({
    family: "witness",
    around: record,
    count: PROPOSALS,
    allow_repeats: true,
    seed,
    ...finishing,
  });
  return propose(bench, { title: "Finish it for me", controls, request, none: "" }, async (body, signal) => {
    /** @type {PuzzleRecord[]} */
    const made = await askServer("generate", body, signal);
    const different = new Map(made.map((each) => [each.fingerprint, each]));
    return [...different.values()].map((each) => ({
      record: each,
      edits: [`add ${counted(/** @type {unknown[]} */ (each.clues).length - clues.length, "clue")}`],
    }));
  });
}
