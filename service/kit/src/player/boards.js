// Which board a puzzle is played on.

import { readPuzzle } from "../check.js";
import { numberBoard } from "../numbers/board.js";
import { panelBoard } from "../panel/board.js";
import { gridBoard, padBoard } from "../riddle/boards.js";
import { roomBoard } from "../rooms/board.js";

/** @import { PuzzleRecord } from "../../puzzlesmith.mjs" */
/** @import { Board, Seat } from "./types.js" */

/** @type {(seat: Seat) => Board} */
export function boardFor(seat) {
  const puzzle = readPuzzle(seat.record);
  if (puzzle.family === "witness") return panelBoard(puzzle, seat);
  if (puzzle.family !== "riddle") return numberBoard(puzzle, seat);
  if (puzzle.grid) return (puzzle.grid.row ? padBoard : gridBoard)(puzzle, seat);
  return (seat.record.room ? roomBoard : padBoard)(puzzle, seat);
}

/**
 * Returns what a player would call this sort of puzzle.
 * @param {PuzzleRecord} record
 */
export function sortOf({ family, room, categories }) {
  if (family === "riddle") return room ? "Room" : categories ? "Logic grid" : "Riddle";
  return { witness: "Panel", polyomino: "Numbers", tiling: "Tiling" }[family] ?? "Puzzle";
}
