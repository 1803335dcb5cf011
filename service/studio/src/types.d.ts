// The shapes of what the studio stores, and of what the server tells it. See `service/web/studio/`.

import type { Answer, Fault, PuzzleRecord } from "../../kit/puzzlesmith.mjs";
import type { Fact } from "../../kit/src/player/types.js";
import type { Content } from "./elements.js";

export type { Answer, Fact, PuzzleRecord };

export interface Clue {
  kind: string;
  [key: string]: unknown;
}

interface WithClues extends PuzzleRecord {
  clues: Clue[];
  /** Positions of clues. */
  locked?: number[];
  inscriptions?: { text: string; clues: number[] }[];
}

export interface PanelRecord extends WithClues {
  board: { width?: number; height?: number; pillar?: boolean; missing?: string[] };
  starts: string[];
  ends: string[];
  clues: (Clue & { at: string })[];
  exits?: Record<string, string>;
  solution?: string[];
}

export interface RiddleRecord extends WithClues {
  layout: string | string[];
  blocks: string[][];
  clues: (Clue & { of?: string[] })[];
  room?: { starts: Record<string, unknown>; pushes?: { block: string }[] };
  solution?: string[][];
}

export interface NumbersRecord extends PuzzleRecord {
  board: (number | string | null)[][];
  pieces: string[][];
  turn: boolean;
  flip: boolean;
  /** Cells. */
  locked?: string[];
}

export interface World extends PuzzleRecord {
  kind: string;
  notes?: never;
  puzzles: PuzzleRecord[];
  origin?: { seed?: number | bigint };
}

interface OnTheShelf {
  id: string;
  /** In milliseconds since 1970. */
  changed: number;
  isInBin?: boolean;
}

export interface Draft extends OnTheShelf {
  kind: "draft";
  record: PuzzleRecord;
  past: PuzzleRecord[];
  future: PuzzleRecord[];
  /** The item of a pack that it came from, or was added as. */
  home?: { pack: string; key: string };
}

export interface Audit {
  verdict: string;
  fingerprint: string;
  passed?: boolean | null;
  faults?: Fault[];
  unchecked?: Fault[];
  effort?: number;
  grade?: string;
}

export interface Item {
  key: string;
  record: PuzzleRecord;
  audit?: Audit;
}

export interface Pack extends OnTheShelf {
  kind: "pack";
  name: string;
  items: Item[];
  takenOut: Item[];
}

export interface SavedWorld extends OnTheShelf {
  kind: "world";
  name: string;
  world: World;
}

export type Entry = Draft | Pack | SavedWorld;

export interface Option {
  name: string;
  help: string;
  /** "" for a switch. */
  metavar: string;
  on?: boolean;
  choices?: string[];
  shown: "more" | "first" | "pictured";
}

export interface Sort {
  name: string;
  label: string;
  options: Option[];
  metrics: Record<string, string>;
}

export interface Setup {
  sorts: Sort[];
  formats: string[];
  derived: string[];
  ruleSets: string[];
  dotColors: string[];
  arities: Record<string, number>;
  pieces: Record<string, string[]>;
}

export interface Sentence {
  text: string;
  clues: number[];
  meaning: string;
  doubt?: string;
  isFalse?: boolean;
}

export interface Reading<Record = PuzzleRecord> {
  record: Record;
  clues: string[];
  svg?: string;
  glyphs?: { [place: string]: string };
  sentences?: Sentence[];
  pads?: number;
  english?: string;
  premises?: string[];
}

export interface Report {
  verdict: "unique" | "multiple" | "unsolvable" | "unknown";
  solutions: Answer[];
  solution_valid?: boolean;
  faults?: Fault[];
  conflict?: number[];
  spare?: number[];
  spare_groups?: number[][];
  unique?: string;
  best?: number;
  svg?: string;
}

export interface Answers {
  answers: Answer[];
  isEvery: boolean;
  forced: Fact[] | null;
  pictures?: string[];
  forcedWords?: string;
  forcedPicture?: string;
}

/** Changes a copy of the draft, and returns whatever that would lose, in words. */
export type Edit<Record> = (next: Record) => string[] | void;

/** What a family's editor is given. */
export interface Bench<Record = PuzzleRecord> {
  id: string;
  reading: Reading<Record>;
  report?: Report;
  /** What the setter has asked to see on the board. */
  showing: { answer?: Answer; forced?: Fact[]; svg?: string };
  /** Resolves to whether the change was made. Rejects if the server refuses it. */
  change(edit: Edit<Record>): Promise<boolean>;
}

export interface Editor {
  stage: Content;
  palette: Content;
}

export interface Job {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  made: number;
  count: number;
  error: string | null;
  family: string | null;
  seed: number | bigint;
}
