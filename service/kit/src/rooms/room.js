// A room in which blocks are pushed, as in `puzzles/riddle/room.py`. Squares are named "x,y".

import { readList, readObject, readText, unexpected } from "../records.js";
import { COMPASS, minus, placeOf, plus, pointOf, readPoint, squaresIn } from "../shapes.js";

/** @import { Point } from "../shapes.js" */

/** @typedef {ReturnType<typeof readRoom>} Room */

const MAX_ROOM_SIDE = 100;

/** @type {(square: string, step: Point) => string} */
export const squareBeside = (square, step) => placeOf(plus(pointOf(square), step));

/** @param {string} square */
export const squaresAround = (square) => Object.values(COMPASS).map((step) => squareBeside(square, step));

/**
 * @param {unknown} value
 * @param {string[]} blocks
 */
export function readRoom(value, blocks) {
  const room = readObject(value, "room");
  const rows = readList(room.rows, "room.rows", readText);
  /** @param {string} marks */
  const marked = (marks) => squaresIn(rows, marks).map(placeOf);
  const isTooLarge = [rows, ...rows].some((each) => each.length > MAX_ROOM_SIDE);
  if (isTooLarge || marked("D").length !== 1 || marked("o").length !== blocks.length) {
    throw unexpected("room.rows", 'a room with one door "D", and a pad "o" for each block', rows);
  }
  const starts = readObject(room.starts, "room.starts");
  return {
    size: /** @type {Point} */ ([rows[0].length, rows.length]),
    door: marked("D")[0],
    pads: marked("o"),
    walls: marked("#"),
    floor: new Set(marked(".o")),
    starts: blocks.map((block) => placeOf(readPoint(starts[block], `room.starts.${block}`))),
  };
}

/**
 * Returns a shortest walk, without its first square, to each square that can be reached; the nearest first.
 * @param {string} start
 * @param {(square: string) => boolean} isOpen
 * @param {(square: string) => boolean} isThrough whether a walk may go on from the square
 */
export function walksFrom(start, isOpen, isThrough = () => true) {
  /** @type {Map<string, string[]>} */
  const walks = new Map([[start, []]]);
  for (const [square, walk] of walks) {
    for (const next of square === start || isThrough(square) ? squaresAround(square) : []) {
      if (!walks.has(next) && isOpen(next)) walks.set(next, [...walk, next]);
    }
  }
  return walks;
}

/**
 * Returns the squares from which a block, alone in the room, could be pushed to a pad.
 * @param {Room} room
 */
export function hopefulSquares({ pads, floor, door }) {
  const squares = new Set(pads);
  for (const square of squares) {
    for (const from of squaresAround(square).filter((each) => floor.has(each))) {
      const behind = squareBeside(from, minus(pointOf(from), pointOf(square)));
      if (floor.has(behind) || behind === door) squares.add(from);
    }
  }
  return squares;
}

/**
 * Returns a square of wall for each inscription. They are spread along the walls, the north one first.
 * @type {(room: Room, count: number, taken: string[]) => string[]}
 */
export function tabletSquares({ walls, floor }, count, taken) {
  const facing = ["south", "west", "east", "north"].map((side) =>
    walls.filter((wall) => floor.has(squareBeside(wall, COMPASS[side])) && !taken.includes(wall)),
  );
  const shares = facing.map(() => 0);
  for (let tablet = 0; tablet < count; tablet++) {
    const crowding = facing.map((own, side) => (shares[side] + (side ? 1.5 : 1)) / own.length);
    shares[crowding.indexOf(Math.min(...crowding))]++;
  }
  return facing.flatMap((own, side) =>
    Array.from({ length: shares[side] }, (_, index) => own[Math.floor(((index + 0.5) * own.length) / shares[side])]),
  );
}
