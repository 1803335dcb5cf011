// Auditing a pack's puzzles one by one, and what each audit means to a setter.

import { areAlike } from "../exact-json.js";
import { causeOf } from "../screen.js";
import { askServer } from "../server.js";
import { reworded } from "../words.js";
import { shelf } from "./store.js";

/** @import { Audit, Item, Pack, PuzzleRecord } from "../types.js" */

/** @type {Record<string, string>} */
const FAILED_VERDICTS = {
  multiple: "It has several solutions.",
  unsolvable: "It has no solution.",
  unknown: "The solver ran out of time, so it is not proved.",
};

/** @type {Set<string>} the ids of the packs that are being audited */
export const auditsInHand = new Set();

/**
 * Audits each puzzle that has not been, until the pack is taken from `auditsInHand`. Returns whether all were.
 * @param {Pack} pack
 */
export async function auditPack({ id }) {
  auditsInHand.add(id);
  try {
    for (let pack; auditsInHand.has(id) && (pack = shelf.find("pack", id));) {
      const index = pack.items.findIndex((item) => !item.audit);
      if (index < 0) return true;
      const { key, record } = pack.items[index];
      const records = record.series && index ? [pack.items[index - 1].record, record] : [record];
      /** @type {Audit & {record?: PuzzleRecord}} */
      const { record: solved, ...audit } = await askServer("studio/audit", { records });
      /** @param {Item} item */
      const audited = (item) =>
        item.key === key && areAlike(item.record, record) ? { key, record: solved ?? record, audit } : item;
      await shelf.update(pack, ({ items }) => ({ items: items.map(audited) }));
    }
    return false;
  } finally {
    auditsInHand.delete(id);
  }
}

/**
 * Returns what the audit says of those of the item's words that it could not check.
 * @param {Item} item
 */
export const trustedIn = ({ audit }) =>
  (audit?.unchecked ?? [])
    .filter(({ code }) => /^(inscription|story)/.test(code))
    .map(({ message }) => causeOf(reworded(message)));

/**
 * Returns what is wrong with each item, as far as it has been audited.
 * @param {Item[]} items
 */
export function flawsIn(items) {
  /** @type {Map<string, number>} */
  const firsts = new Map();
  return items.map(({ audit }, index) => {
    if (!audit) return [];
    const first = firsts.get(audit.fingerprint) ?? index;
    firsts.set(audit.fingerprint, first);
    return [
      FAILED_VERDICTS[audit.verdict] ?? (audit.passed === null ? FAILED_VERDICTS.unknown : ""),
      first < index ? `It is puzzle ${first + 1} again, but for turning or renaming.` : "",
      ...(audit.faults ?? [])
        .filter(({ code }) => code !== "puzzle-repeated")
        .map(({ message }) => causeOf(reworded(message))),
    ].filter(Boolean);
  });
}
