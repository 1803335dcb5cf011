// A panel's rules checker. It gives the faults of `puzzles/witness/checker.py`, in the same order.

import { repeats } from "../lists.js";
import { fault, PuzzleError } from "../records.js";
import { regionFaults } from "./eliminators.js";
import { drawingOf, pathOf } from "./line.js";
import { isBuiltIn } from "./panel.js";

/** @import { Fault } from "../../puzzlesmith.mjs" */
/** @import { Drawing } from "./line.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Region } from "./symbols.js" */

/**
 * Returns the line's faults. With symmetry, it passes if it does so with the player holding either line.
 * @type {(panel: Panel, places: string[], tick: () => void) => Fault[]}
 */
export function panelFaults(panel, places, tick) {
  const unknown = panel.clues.findIndex((clue) => !isBuiltIn(clue.kind));
  if (unknown >= 0) {
    throw new PuzzleError(`clues[${unknown}]: the rule of "${panel.clues[unknown].kind}" is not one that we know`);
  }
  const path = pathOf(panel.geometry, places);
  if (!Array.isArray(path)) return [path];
  /** @param {number[]} way */
  const hasTips = (way) => panel.starts.includes(way[0]) && panel.ends.includes(way[way.length - 1]);
  /** @param {number[]} way */
  const faultsAsHeld = (way) => {
    const drawing = drawingOf(panel, way);
    return [...lineFaults(panel, drawing), ...[...regionsOf(panel, drawing, tick)].flatMap(regionFaults)];
  };
  const [found, { mirror }] = [faultsAsHeld(path), panel];
  if (!found.length || !mirror || !hasTips(path)) return found;
  const twin = path.map((spot) => mirror[spot]);
  const others = [twin, [...path].reverse(), [...twin].reverse()];
  return others.some((way) => hasTips(way) && !faultsAsHeld(way).length) ? [] : found;
}

/**
 * The line runs from a start to an end on whole edges, and touches neither itself nor its twin.
 * @param {Panel} panel
 * @param {Drawing} drawing
 */
function* lineFaults({ geometry, starts, ends, clues, mirror, rules }, { path, own, twin, covered }) {
  /** @type {(code: string, spots: number[], message: string) => Fault[]} */
  const at = (code, spots, message) => (spots.length ? [fault(code, geometry.places(spots), message)] : []);
  const [first, last] = [path[0], path[path.length - 1]];
  if (!starts.includes(first)) yield* at("line-start", [first], "the line must begin at a start");
  if (!ends.includes(last)) yield* at("line-end", [last], "the line must finish at an end");
  yield* at("line-touches-itself", repeats(path), "the line comes back to where it has been");
  const broken = clues.filter((clue) => clue.kind === "break" && covered.has(clue.spot)).map((clue) => clue.spot);
  yield* at("line-on-break", broken, "the line cannot cross a break");
  const missing = [...geometry.missing].filter((edge) => covered.has(edge));
  yield* at("line-on-missing-edge", missing, "the line cannot use a missing edge");
  if (!mirror) return;
  const both = [...own].filter((spot) => twin.has(spot) && !(spot === first && mirror[spot] === spot));
  yield* at("lines-touch", both, "the two lines may share nothing but a start");
  for (const { kind, color, spot } of rules.dot_colors ? clues : []) {
    if (kind === "dot" && ((color === "blue" && twin.has(spot)) || (color === "yellow" && own.has(spot)))) {
      yield* at("dot-color", [spot], `only the ${color} line may cover this dot`);
    }
  }
}

/**
 * Yields the regions that own a clue. A region spreads through every undrawn edge and uncovered node.
 * @param {Panel} panel
 * @param {Drawing} drawing
 * @param {() => void} tick
 * @returns {Generator<Region>}
 */
function* regionsOf(panel, drawing, tick) {
  const { geometry } = panel;
  const missed = panel.clues.filter((clue) => clue.kind === "dot" && !drawing.covered.has(clue.spot));
  const dotted = new Set(panel.clues.filter((clue) => clue.kind === "dot").map((clue) => clue.spot));
  const owned = new Map([...missed, ...panel.clues.filter((clue) => clue.inCell)].map((clue) => [clue.spot, clue]));
  // The end nodes of the outside's edges are in no region unless dotted.
  const fringe = [...geometry.outside].flatMap((spot) => geometry.ends[spot]).filter((node) => !dotted.has(node));
  const closed = new Set([...drawing.walls, ...geometry.outside, ...fringe]);
  for (const seed of owned.keys()) {
    if (closed.has(seed)) continue;
    const spots = new Set([seed]);
    for (const spot of spots) {
      closed.add(spot);
      for (const near of geometry.touching[spot]) if (!closed.has(near)) spots.add(near);
    }
    const cells = [...spots].filter((spot) => geometry.isCell(spot));
    yield { panel, drawing, cells, clues: [...spots].flatMap((spot) => owned.get(spot) ?? []), ghosts: [], tick };
  }
}
