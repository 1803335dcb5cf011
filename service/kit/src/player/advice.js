// Hints with no solver, from an explanation that came with the puzzle.

import { extrasOf } from "./memory.js";

/** @import { Adviser, Fact, Step } from "./types.js" */

/**
 * @typedef {object} Explanation See `service/kit/hints.py`.
 * @property {string} summary
 * @property {Step[]} steps
 * @property {number} forced how many of the first steps hold in every solution
 * @property {boolean} isOnlyWay whether the steps reach the one solution, so that any other move is wrong
 * @property {string[] | null} patches in a puzzle of pieces with one solution, the cells under each
 */

/** @param {Step} step */
export const factsOf = (step) => [...step.facts, ...step.consequences];

/** @param {Fact} fact */
const eitherWayRound = ([what, at, holds]) => JSON.stringify([[what, at].sort(), holds]);

/** @type {Adviser} */
export function adviceFromRecord(record, board) {
  /** @type {Explanation} */
  const { summary, steps, forced, patches, isOnlyWay } = JSON.parse(atob(extrasOf(record).hints ?? ""));
  if (!board) return { summary, steps };
  const refuted = new Set(
    steps
      .slice(0, forced)
      .flatMap((step) => factsOf(step).map(([what, at, holds]) => eitherWayRound([what, at, !holds]))),
  );
  const wrong = board
    .facts()
    .find((fact) => (patches ? !patches.includes(fact[1]) : refuted.has(eitherWayRound(fact))));
  if (wrong) return { summary: "The marked move is wrong.", steps: [], wrong };
  /** @param {Step} step */
  const movesIn = (step) => factsOf(step).filter(([, , holds]) => holds);
  const goal = steps.findIndex((step) => !movesIn(step).every(board.shows));
  if (goal < 0 && isOnlyWay)
    return { summary: "Nothing is wrong, but no next move is forced.", steps: [], isClear: true };
  if (goal < 0)
    return { summary: "The hints go no further, and cannot tell whether your other moves are right.", steps: [] };
  // A player who takes no notes is not told again what led only to moves that are made.
  const first = steps.slice(0, goal).findLastIndex((step) => movesIn(step).length) + 1;
  return {
    summary: !board.facts().length ? "To begin:" : isOnlyWay ? "So far, so good. Next:" : "Next:",
    steps: steps.slice(first, goal + 1).filter((step) => !factsOf(step).every(board.shows)),
  };
}
