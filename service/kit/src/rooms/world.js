// A world's record, and a ziggurat's floors as squares. As in a Tiled map, a cell is two squares each way.

import { range } from "../lists.js";
import { isObject, readList, readObject, readText, readWhole, unexpected } from "../records.js";
import { placeOf, readPoint } from "../shapes.js";

/** @import { PuzzleRecord } from "../../puzzlesmith.mjs" */

/** @typedef {ReturnType<typeof readWorld>} World */
/** @typedef {World["rooms"][number]} Chamber a room of the world; `puzzle` is a position in its puzzles, or -1 */
/** @typedef {World["doors"][number]} Doorway */
/** @typedef {World["ziggurats"][number]} Ziggurat */
/** @typedef {{roomAt: Map<string, Chamber>, doorAt: Map<string, Doorway>}} Floor */

const MAX_ZIGGURAT_SIDE = 200;

/**
 * @param {Record<string, unknown>} record
 * @param {PuzzleRecord[]} puzzles
 */
export function readWorld(record, puzzles) {
  /** @type {<T>(key: string, read: (part: Record<string, unknown>, field: string) => T) => T[]} */
  const parts = (key, read) =>
    readList(record[key] ?? [], key, (value, field) => read(readObject(value, field), field));
  /** @type {(id: unknown, field: string) => number} */
  const puzzleAt = (id, field) => {
    const index = puzzles.findIndex((puzzle) => id && puzzle.id === id);
    if (id && index < 0) throw unexpected(`${field}.puzzle`, "the id of one of the world's puzzles", id);
    return index;
  };
  const rooms = parts("rooms", (room, field) => {
    const most = room.ziggurat ? MAX_ZIGGURAT_SIDE : undefined;
    const [left, top] = ["x", "y"].map((key) => 2 * readWhole(room[key], `${field}.${key}`));
    const [width, height] = ["width", "height"].map((key) => 2 * readWhole(room[key], `${field}.${key}`, 1, most) + 1);
    const [floor, puzzle] = [readWhole(room.floor ?? 1, `${field}.floor`, 1), puzzleAt(room.puzzle, field)];
    const middle = placeOf([left + (width >> 1), top + (height >> 1)]);
    return {
      id: readText(room.id, `${field}.id`),
      ziggurat: room.ziggurat,
      left,
      top,
      width,
      height,
      middle,
      floor,
      puzzle,
    };
  });
  const doors = parts("doors", (door, field) => ({
    kind: door.kind,
    between: readList(door.between, `${field}.between`, readText),
    square: readPoint([door.x, door.y], field)
      .map((at) => Math.round(2 * at))
      .join(),
    puzzle: puzzleAt(door.puzzle, field),
  }));
  const ziggurats = parts("ziggurats", (ziggurat, field) => ({
    id: readText(ziggurat.id, `${field}.id`),
    name: readText(ziggurat.name, `${field}.name`),
    floors: readWhole(ziggurat.floors, `${field}.floors`, 1),
    top: ziggurat.top,
    secret: readText(ziggurat.secret ?? "", `${field}.secret`),
    clue: isObject(ziggurat.clue) ? readText(ziggurat.clue.text, `${field}.clue.text`) : "",
  }));
  const streets = parts("streets", ({ start, end, closed }) => (closed ? [] : [`j${start}`, `j${end}`]));
  return { rooms, doors, ziggurats, streets, start: String(readObject(record.certificate, "certificate").start) };
}

/**
 * Returns the junctions and rooms that can be walked to, if only solved puzzles' doors are open.
 * @type {(world: World, isSolved: (puzzle: number) => boolean) => Set<string>}
 */
export function placesReached({ start, streets, doors }, isSolved) {
  const links = [...streets, ...doors.filter((door) => isSolved(door.puzzle)).map((door) => door.between)];
  /** @type {Map<string, string[]>} */
  const near = new Map();
  for (const link of links) for (const place of link) near.set(place, [...(near.get(place) ?? []), ...link]);
  const reached = new Set([start]);
  for (const place of reached) for (const other of near.get(place) ?? []) reached.add(other);
  return reached;
}

/**
 * Returns the door by which a ziggurat is entered.
 * @type {(world: World, ziggurat: Ziggurat) => Doorway}
 */
export function entranceOf({ rooms, doors }, { id }) {
  const own = new Set(rooms.filter((room) => room.ziggurat === id).map((room) => room.id));
  const door = doors.find(({ between }) => between.filter((place) => own.has(place)).length === 1);
  if (!door) throw unexpected("doors", "a door into each ziggurat", id);
  return door;
}

/**
 * Returns a room's squares, with its walls or without.
 * @type {(room: Chamber, hasWalls: boolean) => string[]}
 */
export function squaresOfRoom({ left, top, width, height }, hasWalls) {
  const inset = hasWalls ? 0 : 1;
  return range(height - 2 * inset).flatMap((y) =>
    range(width - 2 * inset).map((x) => placeOf([left + inset + x, top + inset + y])),
  );
}

/** @type {(world: World, ziggurat: Ziggurat, floor: number) => Floor} */
export function floorOf({ rooms, doors }, { id }, floor) {
  const own = rooms.filter((room) => room.ziggurat === id && room.floor === floor);
  const doorways = doors.filter(({ between }) => own.some((room) => between.includes(room.id)));
  return {
    roomAt: new Map(own.flatMap((room) => squaresOfRoom(room, false).map((square) => [square, room]))),
    doorAt: new Map(doorways.map((door) => [door.square, door])),
  };
}
