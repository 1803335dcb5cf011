// Reading a panel's record.

import {
  isObject,
  nameKey,
  readChoice,
  readFlag,
  readList,
  readObject,
  readText,
  readWhole,
  unexpected,
} from "../records.js";
import { orientations, readShape } from "../shapes.js";
import { RULE_SETS, SYMBOL_KINDS } from "../tables.js";
import { readBoard } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Rules } from "../tables.js" */
/** @import { Shape } from "../shapes.js" */

/**
 * @typedef {object} PanelClue
 * @property {string} kind
 * @property {number} spot
 * @property {string} color
 * @property {boolean} inCell whether it is a symbol, and no dot or break
 * @property {number} count of a triangle
 * @property {Shape} shape of a piece or a negative; else it has no squares
 * @property {boolean} turn
 * @property {Shape[]} ways how the shape may lie
 */

/** @typedef {ReturnType<typeof readPanel>} Panel */

/** @param {Record<string, unknown>} record */
export function readPanel(record) {
  const geometry = readBoard(record.board);
  /** @param {string} key */
  const tips = (key) => readList(record[key], key, (place, field) => geometry.spotAt(place, field));
  const symmetry = record.symmetry ? readChoice(record.symmetry, "symmetry", ["x", "y", "xy", "shift"]) : "";
  return {
    family: /** @type {const} */ ("witness"),
    geometry,
    starts: tips("starts"),
    ends: tips("ends"),
    exits: readObject(record.exits ?? {}, "exits"),
    clues: readList(record.clues ?? [], "clues", (clue, field) => readPanelClue(clue, field, geometry)),
    rules: readRules(record.rules ?? "witnesspuzzles"),
    symmetry,
    mirror: symmetry ? mirrorTable(geometry, symmetry) : null,
  };
}

/** @type {(value: unknown, field: string, geometry: Geometry) => PanelClue} */
function readPanelClue(value, field, geometry) {
  const clue = readObject(value, field);
  const kind = readText(clue.kind, `${field}.kind`);
  const { home, color } = isBuiltIn(kind) ? SYMBOL_KINDS[kind] : { home: "cell", color: "white" };
  const spot = geometry.spotAt(clue.at, `${field}.at`);
  const isTile = kind === "piece" || kind === "negative";
  if (geometry.isCell(spot) !== (home === "cell") || (isTile && !geometry.grid)) {
    throw unexpected(`${field}.at`, `a place where a ${kind} can be`, clue.at);
  }
  const shape = isTile ? readShape(clue.shape, `${field}.shape`) : [];
  const turn = isTile && readFlag(clue.turn ?? false, `${field}.turn`);
  return {
    kind,
    spot,
    color: nameKey(readText(clue.color ?? color, `${field}.color`)),
    inCell: home === "cell",
    count: kind === "triangle" ? readWhole(clue.count, `${field}.count`, 1, geometry.sides[spot].length) : 0,
    shape,
    turn,
    ways: orientations(shape, turn),
  };
}

/** @param {string} kind */
export const isBuiltIn = (kind) => Object.hasOwn(SYMBOL_KINDS, kind);

/** @type {(value: unknown) => Rules} */
function readRules(value) {
  if (!isObject(value)) {
    return RULE_SETS[readChoice(readText(value, "rules").replace(/\/1$/, ""), "rules", Object.keys(RULE_SETS))];
  }
  const usual = RULE_SETS.witnesspuzzles;
  for (const [name, on] of Object.entries(value))
    readFlag(on, `rules.${readChoice(name, "rules", Object.keys(usual))}`);
  return { ...usual, ...value };
}

/**
 * Returns each spot's mirror image. On a pillar every symmetry also goes half-way round.
 * @type {(geometry: Geometry, symmetry: string) => number[]}
 */
function mirrorTable({ grid, points }, symmetry) {
  if (!grid || (grid.pillar && grid.width % 2)) throw unexpected("symmetry", "none on this board", symmetry);
  return points.map(([x, y]) => {
    const round = grid.pillar ? x + grid.width : x;
    const across = symmetry.includes("x") ? 2 * grid.width - round : round;
    const down = symmetry.includes("y") ? 2 * grid.height - y : y;
    return down * grid.columns + ((across + grid.columns) % grid.columns);
  });
}
