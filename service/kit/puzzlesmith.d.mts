/** One line of a pack, parsed: a record as Puzzlesmith writes it, or its players' copy. */
export interface PuzzleRecord {
  family: string;
  id?: string;
  notes?: string;
  chapter?: unknown;
  [key: string]: unknown;
}

/** A world, as `puzzlesmith world` writes it. */
export interface WorldRecord {
  format: "puzzlesmith-world/1";
  [key: string]: unknown;
}

/**
 * An answer has the shape of a record's `solution`:
 *
 * - a panel's line is its places, as `["0,2", "2,2", "2,0"]`;
 * - a riddle or a logic grid has each set in the order of the pads, as `[["frog", "owl"], ["tea", "milk"]]`;
 * - a number puzzle or a tiling has the cells of each piece that is laid, as `[["0,0", "1,0"], ["0,1"]]`.
 */
export type Answer = readonly string[] | readonly (readonly string[])[];

/** One broken rule: a stable code, the places or names to blame, and a sentence for a person. */
export interface Fault {
  code: string;
  places: string[];
  message: string;
}

export interface CheckOptions {
  /** Throw a `PuzzleError` after so many seconds. Only panels with many pieces or eliminators take long. */
  timeout?: number;
}

/** A record or an answer cannot be read, or the time ran out. The message names the field. */
export class PuzzleError extends Error {}

/** Returns every rule that the answer breaks. A number puzzle's low total breaks none: see `isSolved`. */
export function check(record: PuzzleRecord, answer: Answer, options?: CheckOptions): Fault[];

/** Returns whether the answer breaks no rule and, in a number puzzle, reaches the record's `target_score`. */
export function isSolved(record: PuzzleRecord, answer: Answer, options?: CheckOptions): boolean;

/** Returns the total of an answer to a number puzzle. Throws if the answer breaks a rule. */
export function score(record: PuzzleRecord, answer: Answer): number;

/** Returns the records in the text of a pack, which is JSON Lines or JSON. */
export function readPack(text: string): PuzzleRecord[];

export interface PuzzlePlayerEvents extends HTMLElementEventMap {
  /** A puzzle has just been solved. `first` is false if this browser has solved it before. */
  solved: CustomEvent<{ record: PuzzleRecord; answer: Answer; index: number; first: boolean }>;
  /** The last unsolved puzzle of the pack has been solved, or the top of the last ziggurat reached. */
  finished: CustomEvent<null>;
  /** Another puzzle of the pack is shown. */
  shown: CustomEvent<{ index: number }>;
}

/**
 * `<puzzle-player>`. Its attribute `src` is the address of a pack or a world. `storage` is a name under which to keep
 * progress apart from other players', or "none" to keep none.
 */
export class PuzzlePlayer extends HTMLElement {
  src: string;
  /** What to play, in place of `src`: a record, a list of them, a world, or the text of any of those. */
  pack: PuzzleRecord | readonly PuzzleRecord[] | WorldRecord | string | null;
  /** The position in the pack of the puzzle that is shown, from 0. */
  index: number;
  /** Whether each puzzle of the pack has been solved. */
  readonly progress: boolean[];
  /** Judges answers in place of `check`, as for symbols of your own. */
  judge: ((record: PuzzleRecord, answer: Answer) => Fault[] | Promise<Fault[]>) | null;

  addEventListener<Type extends keyof PuzzlePlayerEvents>(
    type: Type,
    listener: (event: PuzzlePlayerEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof PuzzlePlayerEvents>(
    type: Type,
    listener: (event: PuzzlePlayerEvents[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "puzzle-player": PuzzlePlayer;
  }
}
