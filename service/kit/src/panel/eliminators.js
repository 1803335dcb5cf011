// Eliminators, each of which must remove one fault from its region.

import { grouped } from "../lists.js";
import { shapeKey } from "../shapes.js";
import { blaming, holding, passesPlainly, plainFaults } from "./symbols.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { PanelClue } from "./panel.js" */
/** @import { Region } from "./symbols.js" */

/** The faults that eliminators must take first. */
const HARD_FAULTS = ["dot-missed", "triangle-count", "star-alone"];

/**
 * Returns the faults that the region has after its eliminators have removed what they can.
 * @type {(region: Region) => Fault[]}
 */
export function regionFaults(region) {
  const [faults, eliminators] = [plainFaults(region), holding(region, "eliminator")];
  if (!eliminators.length) return faults;
  if (canEliminate(region, faults)) return [];
  const idle = eliminators.length - faults.flatMap((each) => each.places).length;
  if (idle > 0 && !canCancel(region, idle)) {
    return [blaming(region, "eliminator-idle", eliminators, "an eliminator has no fault to remove")];
  }
  const message = "whatever is eliminated, the region is still wrong";
  return [...faults, blaming(region, "eliminator-fails", eliminators, message)];
}

/** @type {(region: Region, eliminators: number) => boolean} */
const canCancel = (region, eliminators) => region.panel.rules.eliminators_cancel && eliminators % 2 === 0;

/**
 * Returns whether the eliminators can remove faulty clues so that the region passes. Hard faults go first, then any
 * choice of soft ones. Only when every listed fault is taken do the eliminators that are left cancel in pairs.
 * @type {(region: Region, faults: Fault[]) => boolean}
 */
function canEliminate(region, faults) {
  const eliminators = holding(region, "eliminator");
  const [hard, soft] = [true, false].map((isHard) => {
    const places = faults.filter((each) => HARD_FAULTS.includes(each.code) === isHard).flatMap((each) => each.places);
    return region.clues.filter((clue) => places.includes(region.panel.geometry.names[clue.spot]));
  });
  const spare = eliminators.length - hard.length;
  if (spare < 0 || (spare > soft.length && !canCancel(region, spare - soft.length))) return false;
  const alike = grouped(soft, (clue) => JSON.stringify([clue.kind, clue.color, clue.ways.map(shapeKey)]));
  for (const chosen of choices([...alike.values()], Math.min(spare, soft.length))) {
    region.tick();
    const gone = [...eliminators, ...hard, ...chosen];
    const mates = region.panel.rules.eliminated_are_mates ? gone.filter((c) => c.inCell && c.kind !== "star") : [];
    const clues = region.clues.filter((clue) => !gone.includes(clue));
    if (passesPlainly({ ...region, clues, ghosts: mates.map((clue) => clue.color) })) return true;
  }
  return false;
}

/**
 * Yields each way to take `size` members, where members of one class are interchangeable.
 * @param {PanelClue[][]} classes
 * @param {number} size
 * @returns {Generator<PanelClue[]>}
 */
function* choices(classes, size) {
  if (!size) yield [];
  if (!size || size > classes.flat().length) return;
  const [members, ...others] = classes;
  for (let count = Math.min(size, members.length); count >= 0; count--) {
    for (const rest of choices(others, size - count)) yield [...members.slice(0, count), ...rest];
  }
}
