// Progress, kept in the browser's local storage. Its keys are listed in docs/playing.md.

import { isObject } from "../records.js";

/** @import { PuzzleRecord } from "../../puzzlesmith.mjs" */
/** @import { Fact, PageExtras } from "./types.js" */

/** The keys of a record that say what its puzzle is. */
const PUZZLE_KEYS =
  "family board starts ends symmetry rules clues layout blocks categories room region pieces turn flip".split(" ");

export class Memory {
  /** What could not be stored, or was not to be. It lasts as long as the page. */
  #unstored = new Map();
  /** Whether the browser has refused to store something. */
  hasFailed = false;

  /** @param {string | null} name the player's `storage` attribute */
  constructor(name) {
    this.prefix = name === "none" ? null : name ? `puzzlesmith/${name}:` : "puzzlesmith:";
  }

  /** @type {(key: string) => unknown} */
  get(key) {
    if (this.#unstored.has(key) || !this.prefix) return this.#unstored.get(key) ?? null;
    try {
      return JSON.parse(localStorage.getItem(this.prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    this.#unstored.set(key, value);
    if (!this.prefix) return;
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.#unstored.delete(key);
    } catch {
      this.hasFailed = true;
    }
  }

  /** @param {PuzzleRecord} record */
  isSolved(record) {
    return this.get(`solved:${storageKey(record)}`) === true;
  }
}

/**
 * Calls `changed` whenever another tab stores a key with this ending, until the node leaves its player.
 * @type {(node: Element, ending: string, changed: () => unknown) => void}
 */
export function onStorage(node, ending, changed) {
  /** @param {StorageEvent} event */
  const listener = (event) => {
    if (!(node.getRootNode() instanceof ShadowRoot)) removeEventListener("storage", listener);
    else if (event.key?.endsWith(ending)) changed();
  };
  addEventListener("storage", listener);
}

/** @type {(record: PuzzleRecord) => PageExtras} */
export const extrasOf = (record) => (isObject(record.puzzlesmith_page) ? record.puzzlesmith_page : {});

/** @type {WeakMap<PuzzleRecord, string>} */
const storageKeys = new WeakMap();

/**
 * Returns the name under which a puzzle's progress is kept. A new id or a new note does not change it.
 * @param {PuzzleRecord} record
 */
export function storageKey(record) {
  const key = storageKeys.get(record) ?? extrasOf(record).key ?? hashOf(PUZZLE_KEYS.map((name) => record[name]));
  storageKeys.set(record, key);
  return key;
}

/**
 * Returns the 64-bit FNV-1a hash of a value's JSON. The browser's own hashes are only for pages served by HTTPS.
 * @param {unknown} value
 */
export const hashOf = (value) =>
  new TextEncoder()
    .encode(JSON.stringify(value))
    .reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n)
    .toString(16);

/** @type {(value: unknown) => unknown[]} */
export const storedList = (value) => (Array.isArray(value) ? value : []);

/** @type {(value: unknown) => Fact[]} */
export const storedFacts = (value) =>
  storedList(value)
    .map(storedList)
    .map(([what, at, holds]) => [String(what), String(at), Boolean(holds)]);
