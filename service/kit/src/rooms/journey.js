// Playing a world: its gates and ziggurats in the order in which they can be reached, and where the player is.

import { sortOf } from "../player/boards.js";
import { button, html } from "../player/dom.js";
import { hashOf, storageKey, storedList } from "../player/memory.js";
import { isObject } from "../records.js";
import { minus, placeOf, plus, pointOf } from "../shapes.js";
import { entranceOf, placesReached, readWorld } from "./world.js";
import { findOf, zigguratView } from "./ziggurat.js";

/** @import { PuzzleRecord } from "../../puzzlesmith.mjs" */
/** @import { Child } from "../player/dom.js" */
/** @import { Memory } from "../player/memory.js" */
/** @import { Seat } from "../player/types.js" */
/** @import { Point } from "../shapes.js" */
/** @import { Chamber, Ziggurat } from "./world.js" */
/** @import { Trail } from "./ziggurat.js" */

/** @typedef {{back: () => void, exits?: Seat["exits"]}} Way the ways out of a puzzle */

/**
 * @typedef {object} Guide What a journey needs of the player.
 * @property {(bar: Child[], node: Element) => void} show
 * @property {(puzzle: number, way: Way) => void} play
 * @property {() => void} finished
 */

export const WORLD_FORMAT = "puzzlesmith-world/1";

export class Journey {
  /**
   * @param {Record<string, unknown>} record
   * @param {PuzzleRecord[]} puzzles
   * @param {Memory} memory
   * @param {Guide} guide
   */
  constructor(record, puzzles, memory, guide) {
    this.world = readWorld(record, puzzles);
    this.puzzles = puzzles;
    this.memory = memory;
    this.guide = guide;
    this.key = hashOf([puzzles.map(storageKey), this.world.doors]);
    this.gates = this.world.doors.filter((door) => door.kind === "gate");
    /** A lone ziggurat needs no list of places to go. */
    this.isTown = this.gates.length > 0 || this.world.ziggurats.length !== 1;
  }

  /** @param {number} puzzle its position; -1, for no puzzle, is solved */
  isSolved = (puzzle) => puzzle < 0 || this.memory.isSolved(this.puzzles[puzzle]);

  /** Shows where the player was: in a puzzle, in a ziggurat or in the town. */
  resume() {
    const [id, puzzle] = storedList(this.memory.get(`journey:${this.key}`));
    const ziggurat = this.world.ziggurats.find((each) => each.id === id || !this.isTown);
    if (typeof puzzle === "number" && this.puzzles[puzzle] && !this.isSolved(puzzle)) this.#play(puzzle, ziggurat);
    else this.#go(ziggurat);
  }

  /** @returns {Way} */
  wayBack() {
    return { back: () => this.resume() };
  }

  /** @type {(ziggurat: Ziggurat) => Trail | null} */
  #trailIn({ id }) {
    const stored = this.memory.get(`trail:${this.key}:${id}`);
    if (!isObject(stored)) return null;
    return { floor: Number(stored.floor), square: String(stored.square), seen: storedList(stored.seen).map(String) };
  }

  /** @param {Ziggurat} ziggurat */
  #isClimbed(ziggurat) {
    return this.#trailIn(ziggurat)?.seen.includes(String(ziggurat.top));
  }

  /** @param {Ziggurat} [ziggurat] */
  #go(ziggurat) {
    this.memory.set(`journey:${this.key}`, [ziggurat?.id]);
    if (!ziggurat) return this.#showTown();
    const view = zigguratView(this.world, ziggurat, {
      trail: this.#trailIn(ziggurat),
      keep: (trail) => this.memory.set(`trail:${this.key}:${ziggurat.id}`, trail),
      isSolved: this.isSolved,
      play: (puzzle) => this.#play(puzzle, ziggurat),
      reachedTop: () => this.world.ziggurats.every((each) => this.#isClimbed(each)) && this.guide.finished(),
    });
    this.guide.show([html("h2", {}, ziggurat.name), this.isTown && button("‹ The town", () => this.#go())], view);
  }

  /** @type {(puzzle: number, ziggurat?: Ziggurat) => void} */
  #play(puzzle, ziggurat) {
    this.memory.set(`journey:${this.key}`, [ziggurat?.id, puzzle]);
    const room = this.world.rooms.find((each) => each.puzzle === puzzle);
    this.guide.play(puzzle, room && ziggurat ? this.#waysOutOf(room, ziggurat) : { back: () => this.#go(ziggurat) });
  }

  /**
   * Returns the ways out of a riddle's room. If the riddle's own room is the world's, square for square, its doors are
   * in the walls. In worlds of version 0.1 it seldom is.
   * @type {(room: Chamber, ziggurat: Ziggurat) => Way}
   */
  #waysOutOf(room, ziggurat) {
    const own = this.puzzles[room.puzzle].room;
    const rows = storedList(isObject(own) && own.rows).map(String);
    const fits = rows.length === room.height && rows[0].length === room.width;
    const doors = this.world.doors.filter((door) => door.puzzle === room.puzzle && door.kind === "door");
    /** @type {Point} */
    const corner = [room.left, room.top];
    /** @param {string} square */
    const leaveFor = (square) => {
      const seen = [...new Set([...(this.#trailIn(ziggurat)?.seen ?? []), room.id])];
      if (this.isSolved(room.puzzle))
        this.memory.set(`trail:${this.key}:${ziggurat.id}`, { floor: room.floor, square, seen });
      this.#go(ziggurat);
    };
    const back = () => leaveFor(doors[0]?.square ?? room.middle);
    return {
      back,
      exits: {
        back,
        squares: fits ? doors.map((door) => placeOf(minus(pointOf(door.square), corner))) : [],
        leave: (square) => leaveFor(placeOf(plus(pointOf(square), corner))),
      },
    };
  }

  #showTown() {
    const reached = placesReached(this.world, this.isSolved);
    /** @type {(name: string, about: string, state: {isDone?: boolean, places: string[]}, go: () => void) => HTMLElement} */
    const card = (name, about, { isDone, places }, go) => {
      const isOpen = places.some((place) => reached.has(place));
      const label = [
        html("b", {}, `${isDone ? "✓ " : ""}${name}`),
        html("small", {}, isOpen ? about : "Behind a locked gate"),
      ];
      return button(label, go, { class: isDone && "solved", disabled: !isOpen, "data-start": isOpen && !isDone });
    };
    const gates = this.gates.flatMap(({ puzzle, between: places }) => {
      const [record, isDone] = [this.puzzles[puzzle], this.isSolved(puzzle)];
      return record ? card(String(record.id), sortOf(record), { isDone, places }, () => this.#play(puzzle)) : [];
    });
    const ziggurats = this.world.ziggurats.map((ziggurat) => {
      const [isDone, places] = [this.#isClimbed(ziggurat), entranceOf(this.world, ziggurat).between];
      return card(ziggurat.name, isDone ? findOf(ziggurat) : `${ziggurat.floors} floors`, { isDone, places }, () =>
        this.#go(ziggurat),
      );
    });
    const secrets = this.world.ziggurats.filter((each) => each.secret);
    const found = `${secrets.filter((each) => this.#isClimbed(each)).length} of ${secrets.length} secrets found`;
    const lists = [html("h3", {}, "Ziggurats"), ...ziggurats, gates.length > 0 && html("h3", {}, "Gates"), ...gates];
    this.guide.show(
      [html("h2", {}, "The town", html("small", {}, found))],
      html("div", { class: "overview town" }, lists),
    );
  }
}
