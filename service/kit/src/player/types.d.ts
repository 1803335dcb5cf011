// What the parts of the player expect of each other.

import type { Answer, Fault, PuzzleRecord } from "../../puzzlesmith.mjs";
import type { History } from "./history.js";

/** One part of an answer, as in `puzzles/facts.py`: whether `what` is at the place `at`. */
export type Fact = [what: string, at: string, holds: boolean];

/** What to mark on a board. A `rival` is supposed or wrong, and each part of the `argument` follows from it. */
export interface Marks {
  clues?: number[];
  facts?: Fact[];
  consequences?: Fact[];
  rival?: Fact[];
  argument?: Fact[][];
  focus?: string[];
  areas?: string[][];
}

/** A step of an explanation. `where` and `why` are its weaker hints. See `service/kit/hints.py`. */
export interface Step extends Marks {
  text: string;
  where: string;
  why: string;
  isRoutine: boolean;
  facts: Fact[];
  consequences: Fact[];
}

export interface Advice {
  summary: string;
  steps: Step[];
  wrong?: Fact | null;
  /** Whether the moves are known to be on the way to a solution, if none is `wrong`. */
  isClear?: boolean;
}

/** Gives a hint from a position; or, given no board, the whole explanation. */
export type Adviser = (record: PuzzleRecord, board: Board | null) => Advice | Promise<Advice>;

/** A record's `puzzlesmith_page`: what only Python can work out. See `service/kit/page_records.py`. */
export interface PageExtras {
  key?: string;
  /** JSON in base64, as `lines` is. */
  hints?: string;
  /** For symbols of a user's own: each one's SVG by its place, each kind's rule, and the lines that are right. */
  glyphs?: Record<string, string>;
  rules?: Record<string, string>;
  lines?: string;
}

export interface Rule {
  name: string;
  text: string;
  picture?: Element;
}

/** What a board needs of the table that it lies on. */
export interface Seat {
  record: PuzzleRecord;
  extras: PageExtras;
  /** Returns a part of the state as it was stored. It may be anything. */
  saved(part: string): unknown;
  changed(state: object): void;
  submit(): void;
  say(text: string): void;
  /** In a ziggurat: the squares of the room's walls that its riddle unlocks, what to do when one is walked to, and the way back. */
  exits?: { squares: string[]; leave(square: string): void; back(): void };
  isSolved(): boolean;
}

export interface Board {
  node: Element;
  clues?: Element;
  tools?: HTMLElement[];
  controls: string;
  rules: Rule[];
  history: Pick<History<object>, "undo" | "redo" | "reset" | "catchUp" | "past" | "future">;
  /** Shows the state, with these marks and faults. */
  draw(marks: Marks, faults: Fault[]): void;
  answer(): Answer;
  /** What the player has put down, as moves and as notes. */
  facts(): Fact[];
  /** Returns whether the board shows the fact already, or has no way to. */
  shows(fact: Fact): boolean;
  /** Puts the facts down. */
  take(facts: Fact[]): void;
  /** Returns a fault in a player's words. */
  tell?(fault: Fault): string;
  /** Returns why an answer with no fault is not yet a solution, or "". */
  shortfall?(isJudgedByPage: boolean): string;
  /** What a hint says when the notes hold the whole answer. */
  lastHint?: string;
}
