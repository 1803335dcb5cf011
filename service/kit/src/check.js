// Judging an answer to a puzzle of any family.

import { numberFaults, readNumbers, readPatches, totalScore } from "./numbers/numbers.js";
import { panelFaults } from "./panel/checker.js";
import { readLine } from "./panel/line.js";
import { readPanel } from "./panel/panel.js";
import { PuzzleError, readChoice, readObject } from "./records.js";
import { riddleFaults } from "./riddle/checker.js";
import { readRiddle } from "./riddle/riddle.js";

/** @import { PuzzleRecord } from "../puzzlesmith.mjs" */

/**
 * Returns the puzzle in a record. Throws a `PuzzleError` that names the field if there is none.
 * @param {PuzzleRecord} record
 */
export function readPuzzle(record) {
  readChoice(readObject(record, "the record").format ?? "puzzlesmith/1", "format", ["puzzlesmith/1"]);
  const family = readChoice(record.family, "family", ["witness", "riddle", "polyomino", "tiling"]);
  return family === "witness" ? readPanel(record) : family === "riddle" ? readRiddle(record) : readNumbers(record);
}

/** @type {typeof import("../puzzlesmith.mjs").check} */
export function check(record, answer, { timeout = Infinity } = {}) {
  const puzzle = readPuzzle(record);
  const deadline = Date.now() + 1000 * timeout;
  const tick = () => {
    if (Date.now() >= deadline) throw new PuzzleError("the time ran out before the answer was judged");
  };
  if (puzzle.family === "witness") return panelFaults(puzzle, readLine(answer), tick);
  return puzzle.family === "riddle" ? riddleFaults(puzzle, answer) : numberFaults(puzzle, readPatches(puzzle, answer));
}

/** @type {typeof import("../puzzlesmith.mjs").score} */
export function score(record, answer) {
  const puzzle = readPuzzle(record);
  if (puzzle.family !== "polyomino") throw new PuzzleError("only a number puzzle has a score");
  const patches = readPatches(puzzle, answer);
  const [broken] = numberFaults(puzzle, patches);
  if (broken) throw new PuzzleError(`answer: ${broken.message}`);
  return totalScore(puzzle, patches);
}

/** @type {typeof import("../puzzlesmith.mjs").isSolved} */
export function isSolved(record, answer, options) {
  const puzzle = readPuzzle(record);
  if (check(record, answer, options).length) return false;
  if (puzzle.family !== "polyomino") return true;
  if (puzzle.target === null) {
    throw new PuzzleError('the record has no score to reach; "puzzlesmith convert --strip" works it out');
  }
  return score(record, answer) >= puzzle.target;
}
