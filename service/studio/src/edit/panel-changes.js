// The edits that can be made to a panel's record.

import { pointOf, shapeKey, shapeOf, squaresIn } from "../../../kit/src/shapes.js";
import { toggled } from "../controls.js";
import { keepClues } from "./changes.js";

/** @import { Clue, PanelRecord } from "../types.js" */

/** @typedef {{tool: string, color: string, count: number, shape: string[], turn: boolean}} Brush */

/** @type {Record<string, string>} */
export const USUAL_COLORS = {
  dot: "black",
  square: "black",
  star: "red",
  triangle: "orange",
  piece: "yellow",
  negative: "blue",
  eliminator: "white",
};

/** @param {Clue} clue */
const lookOf = ({ kind, at, color, count, turn, shape }) =>
  String([
    kind,
    at,
    color ?? USUAL_COLORS[kind],
    count,
    Boolean(turn),
    Array.isArray(shape) && shapeKey(shapeOf(squaresIn(shape, "X"))),
  ]);

/**
 * Uses the brush at a place. Where just that is there already, it goes.
 * @type {(record: PanelRecord, brush: Brush, at: string) => void}
 */
export function paintAt(record, { tool, color, count, shape, turn }, at) {
  const { board, clues } = record;
  const old = clues.findIndex((each) => each.at === at);
  const clue = {
    kind: tool,
    at,
    ...(tool in USUAL_COLORS && { color }),
    ...(tool === "triangle" && { count }),
    ...(["piece", "negative"].includes(tool) && { shape, turn }),
  };
  if (tool === "start" || tool === "end") record[`${tool}s`] = toggled(record[`${tool}s`], at);
  else if (tool === "lock") record.locked = old < 0 ? record.locked : toggled(record.locked, old);
  else {
    keepClues(record, (position) => position !== old);
    if (tool === "gap" || (tool === "erase" && board.missing?.includes(at))) board.missing = toggled(board.missing, at);
    else if (tool !== "erase" && (old < 0 || lookOf(clues[old]) !== lookOf(clue))) record.clues.push(clue);
  }
  record.exits &&= Object.fromEntries(Object.entries(record.exits).filter(([end]) => record.ends.includes(end)));
}

/**
 * Changes a grid's size, or joins its sides. A start or an end on the far border stays on it. Returns what falls off.
 * @type {(record: PanelRecord, changes: PanelRecord["board"], clueTexts: string[]) => string[]}
 */
export function reshape(record, changes, clueTexts) {
  const [old, board] = [record.board, { ...record.board, ...changes }];
  const oldFar = [2 * Number(old.width), 2 * Number(old.height)];
  const far = [2 * Number(board.width) - Number(Boolean(board.pillar)), 2 * Number(board.height)];
  /** @param {string} place */
  const isInside = (place) => pointOf(place).every((value, axis) => value <= far[axis]);
  /** @type {(value: number, axis: number) => number} */
  const pulled = (value, axis) => {
    if ("pillar" in changes) return axis ? value : value % (far[0] + 1); // the right border is now the left one
    const isAtTheEdge = value > far[axis] || (value === oldFar[axis] && value > 0);
    return isAtTheEdge ? far[axis] - (far[axis] % 2) : value;
  };
  /** @param {string[]} tips */
  const moved = (tips) => [...new Set(tips.map((tip) => pointOf(tip).map(pulled).join()))];
  const losses = [
    ...record.clues.flatMap(({ at, kind }, position) =>
      isInside(at) ? [] : (clueTexts[position] ?? `the ${kind} at ${at}`),
    ),
    ...(board.missing ?? []).filter((edge) => !isInside(edge)).map((edge) => `the gap at ${edge}`),
    ...(record.solution ? ["the intended line"] : []),
  ];
  const { clues } = record;
  keepClues(record, (position) => isInside(clues[position].at));
  Object.assign(record, {
    board: { ...board, missing: board.missing?.filter(isInside) },
    starts: moved(record.starts),
    ends: moved(record.ends),
  });
  delete record.solution;
  delete record.exits;
  return losses;
}
