// What a player has worked out about a riddle: blocks placed on pads, pairs that are crossed off or ticked, and
// inscriptions that are done with. Nothing here touches the page.

import { History } from "../player/history.js";
import { storedFacts, storedList } from "../player/memory.js";

/** @import { Fact, Seat } from "../player/types.js" */
/** @import { Riddle } from "./riddle.js" */

/** @typedef {{moves: (string | null)[][], notes: Fact[], ticks: boolean[]}} Work `moves` has each set by pad */
/** @typedef {{holds: boolean, isImplied: boolean} | null} Sign */

/**
 * Returns stored work, less anything that does not fit the riddle.
 * @type {(riddle: Riddle, saved: (part: string) => unknown) => Work}
 */
export function restoredWork({ entries, pads, grid }, saved) {
  const stored = storedList(saved("moves")).map(storedList);
  const moves = entries.map((own, set) =>
    pads.map((_, pad) => own.find((entry) => stored[set]?.indexOf(entry) === pad) ?? null),
  );
  const known = [...entries.flat(), ...pads];
  const notes = storedFacts(saved("notes")).filter(([what, at]) => known.includes(what) && known.includes(at));
  const ticks = storedList(saved("ticks")).map(Boolean);
  if (!grid || grid.row) return { moves, notes, ticks };
  // A grid with no row has no pads. Columns that were stored for it become ticks against its first list.
  const matches = moves
    .slice(1)
    .flatMap((own) => own.flatMap((entry, pad) => (entry ? [[moves[0][pad], entry, true]] : [])));
  return { moves: [], notes: [...notes, ...storedFacts(matches.filter(([first]) => first))], ticks };
}

/** @template {Work} State */
export class Worksheet {
  /**
   * @param {Riddle} riddle
   * @param {Seat} seat
   * @param {(saved: (part: string) => unknown) => State} restore
   */
  constructor(riddle, seat, restore) {
    this.riddle = riddle;
    this.history = new History(restore, seat);
    /** Each entry's list. The pads are the last. */
    this.listOf = new Map([...riddle.entries, riddle.pads].flatMap((own, list) => own.map((entry) => [entry, list])));
  }

  /** @returns {Fact[]} */
  facts() {
    const { moves, notes } = this.history.state;
    const placed = moves.flatMap((own) =>
      own.flatMap((entry, pad) => (entry ? [[entry, this.riddle.pads[pad], true]] : [])),
    );
    return [.../** @type {Fact[]} */ (placed), ...notes];
  }

  /** Returns, for each entry and pad, all that it has been matched with, directly or not, and itself. */
  groups() {
    const groups = new Map([...this.listOf.keys()].map((entry) => [entry, [entry]]));
    for (const [what, at] of this.facts().filter(([, , holds]) => holds)) {
      const group = [...new Set([what, at].flatMap((entry) => groups.get(entry) ?? []))];
      for (const entry of group) groups.set(entry, group);
    }
    return groups;
  }

  /**
   * Returns a function that gives the sign for a pair: the player's own, or one that follows from the matches alone.
   * @returns {(one: string, other: string) => Sign}
   */
  signs() {
    const groups = this.groups();
    const own = new Map(this.facts().map(([what, at, holds]) => [pairKey(what, at), holds]));
    return (one, other) => {
      const holds = own.get(pairKey(one, other));
      if (holds !== undefined) return { holds, isImplied: false };
      const [ones, others] = [one, other].map((entry) => groups.get(entry) ?? []);
      if (ones === others) return { holds: true, isImplied: true };
      const lists = ones.map((entry) => this.listOf.get(entry));
      return others.some((entry) => lists.includes(this.listOf.get(entry))) ? { holds: false, isImplied: true } : null;
    };
  }

  /**
   * Marks each pair as going together, as not, or (with null) as open. A match takes the place of any that it defies.
   * @param {[string, string, boolean | null][]} marks
   */
  mark(marks) {
    const { pads } = this.riddle;
    const moves = this.history.state.moves.map((own) => [...own]);
    let { notes } = this.history.state;
    for (const [one, other, holds] of marks) {
      const [what, at] = [one, other].sort((a, b) => Number(this.listOf.get(a)) - Number(this.listOf.get(b)));
      const [own, pad] = [moves[Number(this.listOf.get(what))], pads.indexOf(at)];
      /** @param {Fact} note */
      const isRival = ([a, b, isMatch]) =>
        isMatch &&
        this.listOf.get(a) === this.listOf.get(what) &&
        this.listOf.get(b) === this.listOf.get(at) &&
        (a === what || b === at);
      notes = notes.filter((note) => pairKey(note[0], note[1]) !== pairKey(what, at) && !(holds && isRival(note)));
      if (pad >= 0 && (holds ? own.includes(what) : own[pad] === what)) own[own.indexOf(what)] = null;
      if (pad >= 0 && holds) own[pad] = what;
      else if (holds !== null) notes = [...notes, [what, at, holds]];
    }
    this.history.commit(/** @type {Partial<State>} */ ({ moves, notes }));
  }

  /** @param {number} index of an inscription */
  tick(index) {
    const { ticks } = this.history.state;
    const changed = Array.from(
      { length: Math.max(ticks.length, index + 1) },
      (_, at) => Boolean(ticks[at]) !== (at === index),
    );
    this.history.commit(/** @type {Partial<State>} */ ({ ticks: changed }));
  }
}

/** @type {(one: string, other: string) => string} */
export const pairKey = (one, other) => JSON.stringify([one, other].sort());
