// A riddle's clues: each in the setter's words beside our reading of it, and the ways to add one.

import { range } from "../../../kit/src/lists.js";
import { action, helpText, inRow, labeled, menu, textBox } from "../controls.js";
import { el } from "../elements.js";
import { keepTyped, keptField, typedText } from "../kept-field.js";
import { Query } from "../query.js";
import { attempt, causeOf } from "../screen.js";
import { askServer, setup } from "../server.js";
import { spaced } from "../words.js";
import { keepClues } from "./changes.js";
import { addWordedClues, rewordClues } from "./riddle-changes.js";

/** @import { Content } from "../elements.js" */
/** @import { Bench, Clue, RiddleRecord, Sentence } from "../types.js" */

/** @type {Query<{clues: Clue[], meaning: string}>} */
const typedClueQuery = new Query("studio/clue");
const built = { kind: "adjacent", of: /** @type {string[]} */ ([]) };

/** @type {(bench: Bench<RiddleRecord>, sentence: Sentence, index: number) => Content} */
function sentenceItem(
  { id, reading: { record, sentences = [] }, report, change },
  { text, clues, meaning, doubt, isFalse },
  index,
) {
  /** @param {number[]} some */
  const isAmong = (some = []) => clues.some((position) => some.includes(position));
  const tag = isAmong(report?.conflict) ? "conflict" : isAmong(report?.spare) ? "spare" : "";
  const isLocked = isAmong(record.locked);
  const lock = () =>
    change(
      (next) =>
        void (next.locked = isLocked
          ? next.locked?.filter((at) => !clues.includes(at))
          : [...(next.locked ?? []), ...clues]),
    );
  /** @param {string} words */
  const reword = (words) => change((next) => rewordClues(next, clues, words.trim(), sentences));
  async function takeAsWorded() {
    /** @type {{clues: Clue[]}} */
    const heard = await askServer("studio/clue", { puzzle: record, text });
    await change((next) => {
      if (heard.clues.length === clues.length) return clues.forEach((at, nth) => (next.clues[at] = heard.clues[nth]));
      addWordedClues(next, heard.clues, text, sentences);
      keepClues(next, (position) => !clues.includes(position));
    });
  }
  const name = `clue ${index + 1}`;
  return el(
    "li",
    { class: tag },
    keptField(id, `words ${text}`, text, reword, { rows: 2, "aria-label": `The words of ${name}` }),
    el(
      "div",
      { class: "row" },
      el(
        "small",
        {},
        `${index + 1}. `,
        tag && el("em", {}, tag === "spare" ? "Spare. " : "In the conflict. "),
        meaning === text ? "" : `It means: ${meaning}`,
      ),
      action("Lock", lock, { "aria-pressed": isLocked, "aria-label": `Lock ${name}` }),
      action("✕", () => change((next) => keepClues(next, (position) => !clues.includes(position))), {
        "aria-label": `Remove ${name}`,
      }),
    ),
    doubt && el("p", { class: isFalse ? "trouble" : "help" }, causeOf(doubt)),
    isFalse && inRow(action("Make the clue what these words say", takeAsWorded)),
  );
}

/** @type {(bench: Bench<RiddleRecord>) => Content} */
function clueTyper({ id, reading: { record, english, sentences = [] }, change }) {
  const text = typedText(id, "clue") ?? "";
  const heard = text.trim() ? typedClueQuery.about({ puzzle: record, text }) : undefined;
  async function add() {
    /** @type {{clues: Clue[]}} */
    const { clues } = heard ?? (await askServer("studio/clue", { puzzle: record, text }));
    await change((next) => addWordedClues(next, clues, text.trim(), sentences));
    if (typedText(id, "clue") === text) keepTyped(id, "clue", undefined);
  }
  const [[first, second = first], others = [second]] = record.blocks;
  const examples = english
    ? `“${first} goes with ${others[0]}.”`
    : `“The ${first} is next to the ${second}.” or “The ${first} is directly west of the ${second}.”`;
  return el(
    "form",
    { class: "stack", onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), text.trim() && attempt(add)) },
    inRow(
      labeled(
        "A new clue, in your words",
        textBox(text, (typed) => keepTyped(id, "clue", typed)),
        { class: "wide" },
      ),
      el("button", { class: "main" }, "Add it"),
    ),
    el(
      "p",
      { class: "help heard", role: "status" },
      heard
        ? `We read it as: ${heard.meaning}`
        : [text.trim() && typedClueQuery.error ? `${causeOf(typedClueQuery.error)} ` : "", `For example: ${examples}`],
    ),
  );
}

/** @type {(bench: Bench<RiddleRecord>) => Content} */
function clueBuilder({ reading: { record, pads = 0 }, change }) {
  const operands = [...record.blocks.flat(), ...range(pads).map((pad) => `#${pad + 1}`)];
  const of = range(setup.arities[built.kind]).map((slot) =>
    operands.includes(built.of[slot]) ? built.of[slot] : operands[slot],
  );
  const names = operands.map((name) => [name, name.replace(/^#/, "pad ")]);
  const { kind } = built;
  return el(
    "details",
    {},
    el("summary", {}, "Or pick a clue from menus"),
    inRow(
      labeled(
        "Kind",
        menu(
          Object.keys(setup.arities).map((each) => [each, spaced(each)]),
          kind,
          (chosen) => (built.kind = chosen),
        ),
      ),
      of.map((name, slot) =>
        labeled(
          ["First", "Second", "Third"][slot],
          menu(names, name, (chosen) => (built.of[slot] = chosen)),
        ),
      ),
      action("Add clue", () => change((next) => void next.clues.push({ kind, of }))),
    ),
  );
}

/** @type {(bench: Bench<RiddleRecord>) => Content} */
export function clueControls(bench) {
  const { sentences = [], premises = [], english } = bench.reading;
  return [
    clueTyper(bench),
    !english && clueBuilder(bench),
    premises.map((text) => helpText(text)),
    el(
      "ol",
      { class: "sentences", "aria-label": "Clues" },
      sentences.map((sentence, index) => sentenceItem(bench, sentence, index)),
    ),
  ];
}
