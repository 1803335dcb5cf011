// A riddle's clues in words, as `puzzles/riddle/sentences.py` says them.

import { range } from "../lists.js";
import { isObject, nameKey } from "../records.js";
import { ALSO_CARVED, EVERYDAY, PHRASES } from "../tables.js";
import { gridClause } from "./grid-words.js";
import { halfTurned, hasPad, RELATIONS } from "./kinds.js";

/** @import { Catalog } from "../tables.js" */
/** @import { Inscription, Riddle, RiddleClue } from "./riddle.js" */
/** @import { Layout } from "./kinds.js" */

/** @typedef {{who: string, same_pad: string, different_pad: string}} Person a block's everyday phrases */

/**
 * Returns the words with a capital, and a full stop if they have none.
 * @param {string} words
 */
export const asSentence = (words) => words.replace(/^./u, (first) => first.toUpperCase()).replace(/(?<![.!?”])$/, ".");

/**
 * Returns the clue at this position in words. A logic grid's are those that players read, if it has a sentence alone.
 * @type {(riddle: Riddle, position: number) => string}
 */
export function clueText(riddle, position) {
  const clue = riddle.clues[position];
  if (!riddle.grid) return asSentence(`${padClause(riddle, clue)}.`);
  const own = riddle.inscriptions.findLast(({ clues }) => String(clues) === String(position));
  return own?.text || asSentence(`${gridClause(riddle.grid, clue)}.`);
}

/**
 * Returns what the player is shown: the inscriptions, and plain words for any clue that they leave out.
 * @type {(riddle: Riddle) => Inscription[]}
 */
export function printedClues(riddle) {
  const stated = new Set(riddle.inscriptions.flatMap(({ clues }) => clues));
  const rest = range(riddle.clues.length).filter((position) => !stated.has(position));
  return [...riddle.inscriptions, ...rest.map((position) => ({ text: clueText(riddle, position), clues: [position] }))];
}

/**
 * Returns each block's everyday phrases by its name's key, if the inscriptions speak of people in houses.
 * @type {(riddle: Riddle) => Map<string, Person> | null}
 */
export function peopleOf({ inscriptions, blocks, catalog }) {
  if (!inscriptions.some(({ text }) => /\b(lives?|house|person)\b/.test(text))) return null;
  const keys = blocks.flat().map(nameKey);
  const own = isObject(catalog) && Array.isArray(catalog.themes) ? [{ themes: catalog.themes }] : [];
  const ours = keys.every((key) => ALSO_CARVED.includes(key)) ? [] : [EVERYDAY];
  return [...own, ...ours].map(peopleIn).find((people) => keys.every((key) => people.has(key))) ?? null;
}

/** @type {(catalog: Catalog) => Map<string, Person>} */
function peopleIn({ themes }) {
  const people = new Map();
  for (const { who, does, does_not: doesNot = "", blocks } of themes) {
    if (!does) continue;
    for (const name of blocks.map((block) => (typeof block === "string" ? block : block.name))) {
      const phrases = [who ?? `the person who ${does}`, does, doesNot].map((phrase) => phrase.split("{}").join(name));
      people.set(nameKey(name), { who: phrases[0], same_pad: phrases[1], different_pad: phrases[2] });
    }
  }
  return people;
}

/**
 * Returns the block's name as a sentence has it: "the frog", but "Ada"; and "the pancakes block", to take "is".
 * @param {string} block
 */
function plainName(block) {
  if (!/^\p{Lowercase}/u.test(block) || /^(the|an?) /.test(block)) return block;
  return `the ${block}${/(?![suia])[\p{L}\p{N}_]s$/u.test(block) && !block.includes(" of ") ? " block" : ""}`;
}

/** @type {(riddle: Riddle, clue: RiddleClue) => string} */
function padClause(riddle, { kind, of }) {
  const { layout, pads } = riddle;
  const people = peopleOf(riddle);
  const { isUnordered, [people ? "everyday" : "plain"]: wording } = PHRASES[kind];
  const isLine = layout.height === 1 && layout.width === pads.length;
  const says = (isMisleading(kind, layout) && wording.exact) || (isLine && wording.ofLine) || wording.usual;
  /** @param {string} operand */
  const nameOf = (operand) =>
    pads.includes(operand)
      ? `${people ? "house" : "pad"} ${operand.slice(1)}`
      : (people?.get(nameKey(operand))?.who ?? plainName(operand));
  // A phrase is about the operand that it does not mention.
  const options = (isUnordered ? [of, [...of].reverse()] : [of]).flatMap((operands) => {
    const person = wording.ofPad && people?.get(nameKey(operands[1]));
    const deed = person && (kind === "same_pad" ? person.same_pad : person.different_pad);
    return (wording.ofPad && pads.includes(operands[1]) ? [wording.ofPad] : says.split("|")).map((phrase) => ({
      subject: operands[operands.findIndex((_, slot) => !phrase.includes(`{${slot}}`))],
      text: deed || phrase.replace(/\{(\d)\}/g, (_, slot) => nameOf(operands[slot])),
    }));
  });
  const { subject, text } = options.find((option) => !pads.includes(option.subject)) ?? options[0];
  return `${nameOf(subject)} ${text}`;
}

/**
 * Returns whether, on this layout, a player could fairly take the kind's usual words to mean other pads.
 * @type {(kind: string, layout: Layout) => boolean}
 */
function isMisleading(kind, layout) {
  const { points } = layout;
  /** @type {(dx: number, dy: number) => boolean} */
  const hasGap = (dx, dy) =>
    points.some(
      (a) =>
        !hasPad(layout, [a[0] + dx, a[1] + dy]) &&
        points.some((b) => RELATIONS[dx ? "west_of" : "north_of"](layout, a, b)),
    );
  if (/west_of|same_row/.test(kind)) return hasGap(1, 0);
  if (/north_of|same_column/.test(kind)) return hasGap(0, 1);
  if (kind === "between") return hasGap(1, 0) || hasGap(0, 1);
  if (kind !== "corner") return points.some((point) => !hasPad(layout, halfTurned(layout, point)));
  // Its own corners are the pads with two neighboring sides bare. They may not be its bounding box's.
  const own = points.filter(
    ([x, y]) =>
      !(hasPad(layout, [x - 1, y]) && hasPad(layout, [x + 1, y])) &&
      !(hasPad(layout, [x, y - 1]) && hasPad(layout, [x, y + 1])),
  );
  const boxCorners = Math.min(layout.width, 2) * Math.min(layout.height, 2);
  return own.length !== boxCorners || !own.every((point) => RELATIONS.corner(layout, point));
}
