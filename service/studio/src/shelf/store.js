// The shelf's entries, in the browser's IndexedDB. Each change is made to what is stored at that moment, in one
// transaction, so no tab overwrites another's work. What cannot be stored is kept in memory, and listed as `unsaved`.

import { sortOf } from "../../../kit/src/player/boards.js";
import { areAlike } from "../exact-json.js";
import { redraw } from "../screen.js";

/** @import { Entry, Item, PuzzleRecord } from "../types.js" */

const DATABASE_VERSION = 1;
const otherTabs = new BroadcastChannel("puzzlesmith");

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A page that is not served by HTTPS has no `randomUUID`. */
export const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

class Shelf {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** @type {Set<string>} */
  unsaved = new Set();
  writesInHand = 0;
  /** @type {IDBDatabase | null} */
  #database = null;

  /** Loads the entries. If the browser has no storage to give, the shelf starts empty. */
  async open() {
    try {
      const request = indexedDB.open("puzzlesmith", DATABASE_VERSION);
      request.onupgradeneeded = () => request.result.createObjectStore("shelf", { keyPath: "id" });
      this.#database = await resultOf(request);
      this.#database.onversionchange = () => this.#database?.close();
      for (const entry of await resultOf(this.#store("readonly").getAll())) this.entries.set(entry.id, entry);
    } catch {
      return;
    }
    otherTabs.onmessage = async ({ data: id }) => {
      if (!this.unsaved.has(id)) this.#hold(id, await resultOf(this.#store("readonly").get(id)));
    };
  }

  /** @param {IDBTransactionMode} mode */
  #store(mode) {
    if (!this.#database) throw new Error("there is no storage");
    return this.#database.transaction("shelf", mode).objectStore("shelf");
  }

  /** @type {(id: string, entry: Entry | undefined) => void} */
  #hold(id, entry) {
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
    redraw();
  }

  /**
   * Returns the entries of a kind that are not in the bin, the newest first.
   * @template {Entry["kind"]} Kind
   * @param {Kind} kind
   */
  all(kind) {
    const own = [...this.entries.values()].filter((entry) => entry.kind === kind && !entry.isInBin);
    return /** @type {Extract<Entry, {kind: Kind}>[]} */ (own.sort((a, b) => b.changed - a.changed));
  }

  /**
   * @template {Entry["kind"]} Kind
   * @param {Kind} kind
   * @param {unknown} id
   */
  find(kind, id) {
    return this.all(kind).find((entry) => entry.id === id);
  }

  /**
   * Changes an entry, or adds it. `change` is given the entry as it now stands, and returns the parts that differ; or
   * null to delete it for good.
   * @template {Entry} Own
   * @param {Own} entry
   * @param {(current: Own) => Partial<Own> | null} change
   */
  async update(entry, change = () => ({})) {
    const { id } = entry;
    /** @param {unknown} stored */
    const changed = (stored) => {
      const current = /** @type {Own} */ ((!this.unsaved.has(id) && stored) || this.entries.get(id) || entry);
      const parts = change(current);
      return parts ? { ...current, ...parts, changed: Date.now() } : undefined;
    };
    let next;
    this.writesInHand++;
    try {
      const store = this.#store("readwrite");
      const isStored = new Promise((resolve) => {
        store.transaction.oncomplete = () => resolve(true);
        store.transaction.onabort = () => resolve(false);
      });
      next = changed(await resultOf(store.get(id)));
      if (next) store.put(next);
      else store.delete(id);
      if (!(await isStored)) throw store.transaction.error;
      this.unsaved.delete(id);
      otherTabs.postMessage(id);
    } catch {
      this.unsaved.add(id);
      next ??= changed(undefined);
    }
    this.writesInHand--;
    this.#hold(id, next);
    return /** @type {Own} */ (next);
  }

  /**
   * @param {PuzzleRecord} record
   * @param {Partial<import("../types.js").Draft>} more
   */
  addDraft(record, more = {}) {
    return this.update({ kind: "draft", id: freshId(), changed: 0, record, past: [], future: [], ...more });
  }

  /** @type {(name: string, records: PuzzleRecord[], id?: string) => Promise<import("../types.js").Pack>} */
  addPack(name, records, id = freshId()) {
    return this.update({
      kind: "pack",
      id,
      changed: 0,
      name: this.#freeName(name),
      items: records.map(itemFor),
      takenOut: [],
    });
  }

  /** @type {(name: string, world: import("../types.js").World) => Promise<import("../types.js").SavedWorld>} */
  addWorld(name, world) {
    return this.update({ kind: "world", id: freshId(), changed: 0, name: this.#freeName(name), world });
  }

  /** @param {string} name */
  #freeName(name) {
    const taken = new Set([...this.entries.values()].filter((entry) => !entry.isInBin).map(nameOf));
    let free = name;
    for (let copy = 2; taken.has(free); copy++) free = `${name} ${copy}`;
    return free;
  }
}

export const shelf = new Shelf();

/** @type {(record: PuzzleRecord) => Item} */
export const itemFor = (record) => ({ key: freshId(), record });

/** @param {PuzzleRecord} record */
export const titleOf = (record) => record.id || `Untitled ${sortOf(record).toLowerCase()}`;

/** @type {(entry: Entry) => string} */
export const nameOf = (entry) => (entry.kind === "draft" ? titleOf(entry.record) : entry.name || "Untitled");

/** @type {(entry: Entry) => PuzzleRecord[]} */
export const recordsOf = (entry) =>
  entry.kind === "pack"
    ? entry.items.map((item) => item.record)
    : [entry.kind === "draft" ? entry.record : entry.world];

/**
 * Returns whether a draft is the puzzle that a pack holds. An audit may have given the pack's copy a solution.
 * @type {(draft: PuzzleRecord, inPack: PuzzleRecord) => boolean}
 */
export function isAsInPack(draft, inPack) {
  const [here, there] = [draft, inPack].map((own) => ({ ...own, chapter: undefined, solution: undefined }));
  return areAlike(here, there) && areAlike(inPack.solution, draft.solution ?? inPack.solution);
}

/**
 * Returns the address of the entry's own view, without its "#".
 * @param {Entry} entry
 */
export const addressOf = ({ kind, id }) => `${kind === "draft" ? "edit" : kind}=${id}`;
