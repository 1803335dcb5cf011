// The checker of riddles and logic grids. It gives the faults of `puzzles/riddle/data.py` and `grid/data.py`.

import { grouped } from "../lists.js";
import { fault, nameKey, readList, unexpected } from "../records.js";
import { COMPARISONS, CONNECTIVES, MATCHES, RELATIONS } from "./kinds.js";
import { clueText } from "./sentences.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Riddle, RiddleClue } from "./riddle.js" */

/** @type {(riddle: Riddle, answer: unknown) => Fault[]} */
export function riddleFaults(riddle, answer) {
  const sets = readPlacement(riddle, answer);
  const misplaced = placementFaults(riddle, sets);
  if (misplaced.length) return misplaced;
  const isNumbered = riddle.grid && riddle.inscriptions.every(({ clues }, index) => String(clues) === String(index));
  return falseClues(riddle, sets).map((position) => {
    const label = `clues[${position}]${isNumbered ? ` (clue ${position + 1})` : ""}`;
    const message = `${label} does not hold: ${clueText(riddle, position)}`;
    return fault("clue-false", operandsOf(riddle.clues[position]), message);
  });
}

/** @type {(clue: RiddleClue) => string[]} */
const operandsOf = (clue) => [...clue.of, ...clue.clues.flatMap(operandsOf)];

/**
 * Returns each set's names, spelled as the record does. A logic grid's answer may also be given group by group.
 * @type {(riddle: Riddle, answer: unknown) => string[][]}
 */
function readPlacement(riddle, answer) {
  /** @type {(name: unknown, field: string) => string} */
  const readName = (name, field) => {
    if (name !== null && typeof name !== "string" && typeof name !== "number") throw unexpected(field, "a name", name);
    return String(name ?? "").trim();
  };
  const isOneSet = Array.isArray(answer) && answer.length > 0 && !answer.some(Array.isArray);
  const given = readList(isOneSet ? [answer] : answer, "answer", (names, field) => readList(names, field, readName));
  const { grid, entries, pads } = riddle;
  /** @param {string[][]} sets */
  const spelled = (sets) =>
    sets.map((names, set) => {
      const spellings = new Map();
      for (const entry of grid ? (entries[set] ?? []) : [...entries.flat(), ...pads]) {
        const listed = grid?.listedAs.get(entry) ?? entry;
        spellings.set(nameKey(entry), listed).set(nameKey(listed), listed);
      }
      return names.map((name) => spellings.get(nameKey(name)) ?? name);
    });
  const bySet = spelled(given);
  if (!grid || !placementFaults(riddle, bySet).length || new Set(given.map((names) => names.length)).size !== 1) {
    return bySet;
  }
  const byGroup = spelled(given[0].map((_, index) => given.map((names) => names[index])));
  return placementFaults(riddle, byGroup).length ? bySet : byGroup;
}

/**
 * Returns faults unless the answer lists each set in order, with each of its blocks once.
 * @type {(riddle: Riddle, sets: string[][]) => Fault[]}
 */
function placementFaults({ blocks, grid }, sets) {
  if (sets.length !== blocks.length) {
    return [fault("sets-count", [], `the answer lists ${sets.length} sets, not ${blocks.length}`)];
  }
  const faults = blocks.flatMap((names, set) => {
    const counted = [...grouped(sets[set], (name) => name)];
    const extra = counted
      .filter(([name, copies]) => copies.length > Number(names.includes(name)))
      .map(([name]) => name);
    const absent = names.filter((name) => !sets[set].includes(name));
    return [
      fault("block-extra", extra, `this is repeated, or is ${grid ? "not in its list" : "no block of its set"}`),
      fault("block-unplaced", absent, grid ? "this entry is left out" : "this block is on no pad"),
    ];
  });
  return faults.filter((each) => each.places.length);
}

/**
 * Returns the positions of the clues that a whole placement breaks.
 * @type {(riddle: Riddle, sets: string[][]) => number[]}
 */
function falseClues({ layout, pads, blocks, entries, clues, grid }, sets) {
  const padOf = new Map(pads.map((name, pad) => [name, pad]));
  entries.forEach((own, set) => own.forEach((entry, index) => padOf.set(entry, sets[set].indexOf(blocks[set][index]))));
  /** @param {string[]} names */
  const padsOf = (names) => names.map((name) => Number(padOf.get(name)));

  /** @type {(clue: RiddleClue) => boolean} */
  function holds({ kind, of, category, by, clues: parts }) {
    if (kind in CONNECTIVES) return CONNECTIVES[kind](...parts.map(holds));
    if (kind in MATCHES) return MATCHES[kind](...padsOf(of));
    const axis = kind in COMPARISONS && grid?.axes.get(category);
    if (!axis) return RELATIONS[kind](layout, ...padsOf(of).map((pad) => layout.points[pad]));
    const inOrder = padsOf(axis.entries);
    return COMPARISONS[kind](axis.values, by, ...padsOf(of).map((pad) => inOrder.indexOf(pad)));
  }

  return clues.flatMap((clue, position) => (holds(clue) ? [] : [position]));
}
