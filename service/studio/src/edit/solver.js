// What the solver says of a draft as it is edited: its verdict and the reason, its answers, and how hard it is.

import { joined } from "../../../kit/src/lists.js";
import { action, helpText, inRow, tickBox } from "../controls.js";
import { el } from "../elements.js";
import { areAlike } from "../exact-json.js";
import { hasUnapplied } from "../kept-field.js";
import { Query } from "../query.js";
import { causeOf } from "../screen.js";
import { reworded, spaced } from "../words.js";

/** @import { Content } from "../elements.js" */
/** @import { Answers, Bench, PuzzleRecord, Reading, Report } from "../types.js" */

const SECONDS_TO_SOLVE = 6;
const MOST_SPARE_NAMED = 8;

/** @type {Record<string, [kind: string, title: string]>} */
const VERDICTS = {
  unique: ["good", "✓ Unique"],
  multiple: ["warn", "≠ Several solutions"],
  unsolvable: ["bad", "✗ Unsolvable"],
  unknown: ["warn", "? Undecided"],
};

/** @type {Query<Report>} */
const verdictQuery = new Query("verify");
/** @type {Query<Answers>} */
const answersQuery = new Query("studio/answers");
/** @type {Query<{effort: number, grade?: string, tried_on_players: boolean, techniques: string[] | null}>} */
const effortQuery = new Query("studio/effort");

/** Which of a puzzle's answers is shown, if the setter has chosen; and whether what is forced is shown instead. */
const exploring = { of: /** @type {unknown} */ (null), index: /** @type {number | null} */ (null), isForced: false };

/**
 * Returns the solver's findings so far. The slower questions wait for the verdict.
 * @param {Reading} reading
 */
export function findingsOn(reading) {
  // A name or a note changes nothing for the solver.
  /** @type {PuzzleRecord} */
  const puzzle = { ...reading.record, id: undefined, notes: undefined, certificate: undefined, origin: undefined };
  const [asked, bare] = [
    { puzzle, timeout: SECONDS_TO_SOLVE },
    { puzzle: { ...puzzle, solution: undefined }, timeout: SECONDS_TO_SOLVE },
  ];
  const report = verdictQuery.about({ ...asked, why: true, picture: puzzle.family !== "witness" });
  const found = report?.verdict === "multiple" ? answersQuery.about(bare) : undefined;
  const effort = report?.solutions.length ? effortQuery.about(bare) : undefined;
  if (!areAlike(exploring.of, bare)) Object.assign(exploring, { of: bare, index: null });
  const answers = found?.answers ?? report?.solutions ?? [];
  const firstRival = Math.max(
    0,
    answers.findIndex((answer) => !areAlike(answer, puzzle.solution)),
  );
  const index = exploring.index ?? firstRival;
  const isIntended =
    areAlike(answers[index], puzzle.solution) || (report?.verdict === "unique" && report.solution_valid === true);
  const usual = puzzle.solution && report?.solution_valid === false ? reading.svg : (report?.svg ?? reading.svg);
  /** @type {Bench["showing"]} */
  const showing =
    exploring.isForced && found?.forced
      ? { forced: found.forced, svg: found.forcedPicture }
      : { answer: isIntended ? undefined : answers[index], svg: found?.pictures?.[index] ?? usual };
  return { report, found, effort, answers, index, isIntended, showing };
}

/** @typedef {ReturnType<typeof findingsOn>} Findings */

/**
 * Returns the verdict in one line, whose height never changes.
 * @type {(bench: Bench, findings: Findings) => Content}
 */
export function verdictLine({ id, reading }, { report, effort }) {
  const [kind, title] = report
    ? VERDICTS[report.verdict]
    : verdictQuery.error
      ? ["bad", "Not checked"]
      : ["", "… Checking"];
  const [caveat] = [
    hasUnapplied(id) && "without what you typed",
    reading.sentences?.some(({ isFalse }) => isFalse) && "but not as it is worded",
    report?.verdict === "unique" && report.solution_valid === false && "but not your answer",
    report?.verdict === "unique" && reading.sentences?.some(({ doubt }) => doubt) && "words taken on trust",
  ].filter(Boolean);
  const grade = [
    report && reading.english && "as we read it",
    effort?.grade,
    effort && `effort ${Math.round(effort.effort)}`,
  ]
    .filter(Boolean)
    .join(" · ");
  return el(
    "p",
    { class: "verdict headline", role: "status", "data-kind": caveat && kind === "good" ? "warn" : kind },
    el("strong", {}, title),
    " ",
    el("small", {}, (report && caveat) || grade),
  );
}

/** @type {(reading: Reading, report: Report) => Content} */
function reasonFor({ record, clues }, { verdict, conflict, spare = [], spare_groups: groups = [], best, unique }) {
  /** @param {string[]} lines */
  const listed = (lines) =>
    el(
      "ul",
      { class: "listed" },
      lines.slice(0, MOST_SPARE_NAMED).map((line) => el("li", {}, line)),
      lines.length > MOST_SPARE_NAMED && el("li", {}, `and ${lines.length - MOST_SPARE_NAMED} more`),
    );
  const units = [
    ...spare.map((position) => clues[position]),
    ...groups.map((group) => `together: ${joined(group.map((position) => clues[position]))}`),
  ];
  const blocked =
    record.family === "witness"
      ? `No line leads from a start to an end${record.symmetry ? " without meeting its twin" : ""}. Add or move one.`
      : "It has no answer, even with no clues.";
  return [
    verdict === "unknown" &&
      el("p", {}, "The solver ran out of time, so nothing is proved. More clues, or a smaller board, will help."),
    conflict &&
      (conflict.length
        ? [
            el("p", {}, conflict.length > 1 ? "These cannot all hold:" : "This cannot hold:"),
            listed(conflict.map((position) => clues[position])),
          ]
        : el("p", {}, blocked)),
    verdict === "unique" &&
      el("p", {}, "It has exactly one solution", unique ? ", if lines that make the same regions count as one." : "."),
    units.length > 0 && [
      el(
        "p",
        {},
        units.length > 1
          ? "It would still be unique without any one of these:"
          : "It would still be unique without this:",
      ),
      listed(units),
    ],
    best !== undefined && el("p", {}, `The best score is ${best.toLocaleString("en")}.`),
  ];
}

/** @type {(bench: Bench, findings: Findings) => Content} */
function answerControls({ reading: { record }, change }, { report, found, answers, index, isIntended }) {
  const isPanel = record.family === "witness";
  /** @param {number} by */
  const step = (by) =>
    Object.assign(exploring, { index: (index + by + answers.length) % answers.length, isForced: false });
  const all =
    found?.isEvery || report?.verdict === "unique"
      ? answers.length
      : `${found ? "more than" : "at least"} ${answers.length}`;
  const forcedWords = isPanel
    ? "Every answer takes the orange edges, and avoids the crossed ones."
    : found?.forcedWords
      ? `In every answer, ${found.forcedWords}.`
      : "Nothing is settled yet.";
  const isShowingForced = exploring.isForced && Boolean(found?.forced);
  return [
    report?.verdict === "multiple" &&
      inRow(
        action("‹", () => step(-1), { "aria-label": "Previous answer" }),
        el("span", { role: "status" }, `Answer ${index + 1} of ${all}${isIntended ? ": yours" : ""}`),
        action("›", () => step(1), { "aria-label": "Next answer" }),
        found?.forced && tickBox("Show what is forced", exploring.isForced, (isOn) => (exploring.isForced = isOn)),
      ),
    answersQuery.error !== undefined && report?.verdict === "multiple" && answersQuery.trouble(),
    isShowingForced
      ? helpText(forcedWords)
      : isPanel &&
        answers.length > 0 &&
        !isIntended &&
        helpText(
          record.solution ? "Your line is solid, and this answer is dotted." : "The dotted line is this answer.",
        ),
    inRow(
      answers.length > 0 &&
        !isIntended &&
        !isShowingForced &&
        action("Make this my intended answer", () => change((next) => void (next.solution = answers[index]))),
      record.solution !== undefined &&
        action("Forget my intended answer", () => change((next) => void delete next.solution)),
    ),
  ];
}

/** @type {(findings: Findings) => Content} */
function hardness({ report, effort }) {
  if (!report?.solutions.length) return false;
  if (!effort) return effortQuery.meanwhile("Working out how hard it is…");
  const scale = effort.tried_on_players
    ? "That is about the share of hand-made panels, in percent, that players found easier."
    : "It rises with the work, among puzzles of this kind.";
  return [
    helpText(`Its effort is ${Math.round(effort.effort)}. ${scale}`),
    effort.grade && helpText(`It is graded ${effort.grade} by its hardest step, while effort counts all the steps.`),
    effort.techniques?.length
      ? helpText(`Techniques needed, the hardest last: ${effort.techniques.map(spaced).join(", ")}.`)
      : false,
  ];
}

/** @type {(bench: Bench, findings: Findings) => Content} */
export function solverDetails(bench, findings) {
  const { report } = findings;
  if (!report) return verdictQuery.trouble();
  const faults =
    report.solution_valid === false
      ? (report.faults ?? []).slice(0, 3).map(({ message }) => causeOf(reworded(message)))
      : [];
  return [
    answerControls(bench, findings),
    faults.length > 0 &&
      el("p", { class: "trouble" }, `Your intended answer is wrong as it stands. ${[...new Set(faults)].join(" ")}`),
    reasonFor(bench.reading, report),
    hardness(findings),
  ];
}
