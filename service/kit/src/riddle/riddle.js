// Reading the record of a riddle or a logic grid.

import { range, repeats } from "../lists.js";
import { isObject, nameKey, readChoice, readList, readObject, readText, readWhole, unexpected } from "../records.js";
import { readShape, sizeOf } from "../shapes.js";
import { LAYOUTS, PHRASES, TOWARD_FIRST } from "../tables.js";
import { compareFractions, readFraction } from "./fractions.js";
import { COMPARISONS, CONNECTIVES, MATCHES, RELATIONS } from "./kinds.js";

/** @import { Fraction } from "./fractions.js" */
/** @import { Layout } from "./kinds.js" */

/** @typedef {{kind: string, of: string[], category: string, by: Fraction, clues: RiddleClue[]}} RiddleClue */
/** @typedef {{text: string, clues: number[]}} Inscription what players read, and the positions of its clues */
/** @typedef {{name: string, entries: string[], values: Fraction[]}} Axis a category or the row; lowest first */
/** @typedef {ReturnType<typeof readRiddle>} Riddle */

const CLUE_KINDS = Object.keys({ ...RELATIONS, ...MATCHES, ...COMPARISONS, ...CONNECTIVES });
const MAX_PADS = 36;

/** @param {Record<string, unknown>} record */
export function readRiddle(record) {
  const layout = readLayout(record.layout);
  const pads = layout.points.map((_, pad) => `#${pad + 1}`);
  const blocks = readList(record.blocks, "blocks", (names, field) => readList(names, field, readText));
  if (!blocks.length || blocks.some((names) => names.length !== pads.length)) {
    throw unexpected("blocks", `sets of ${pads.length} names`, blocks);
  }
  const clues = readList(record.clues ?? [], "clues", readRiddleClue);
  const grid = isGrid(record, clues) ? readGrid(record, blocks, pads) : null;
  const entries = grid?.entries ?? blocks;
  const operands = [...entries.flat(), ...(grid && !grid.row ? [] : pads)];
  clues.forEach((clue, index) => requireFit(clue, `clues[${index}]`, operands, grid?.axes));
  const inscriptions = readList(record.inscriptions ?? [], "inscriptions", (value, field) => {
    const { text, clues: stated } = readObject(value, field);
    const positions = readList(stated ?? [], `${field}.clues`, (at, own) => readWhole(at, own, 0, clues.length - 1));
    return { text: readText(text, `${field}.text`), clues: positions };
  });
  const options = isObject(record.origin) && isObject(record.origin.options) ? record.origin.options : {};
  const family = /** @type {const} */ ("riddle");
  return { family, layout, pads, blocks, entries, clues, inscriptions, grid, catalog: options.catalogue };
}

/** @type {(value: unknown) => Layout} */
function readLayout(value) {
  const size = /^(\d\d?)x(\d\d?)$/.exec(String(value));
  const named = Object.entries(LAYOUTS).find(([name]) => name === value)?.[1];
  const points = readShape(size ? range(Number(size[2])).map(() => "X".repeat(+size[1])) : (named ?? value), "layout");
  if (!points.length || points.length > MAX_PADS) throw unexpected("layout", `1 to ${MAX_PADS} pads`, value);
  const [width, height] = sizeOf(points);
  return { points, width, height };
}

/** @type {(value: unknown, field: string) => RiddleClue} */
function readRiddleClue(value, field) {
  const clue = readObject(value, field);
  const kind = readChoice(clue.kind, `${field}.kind`, CLUE_KINDS);
  return {
    kind,
    of: kind in CONNECTIVES ? [] : readList(clue.of, `${field}.of`, readText),
    category: readText(clue.category ?? "", `${field}.category`),
    by: readFraction(kind === "less_by" || kind === "apart" ? clue.by : 0, `${field}.by`),
    clues: kind in CONNECTIVES ? readList(clue.clues, `${field}.clues`, readRiddleClue) : [],
  };
}

/** @type {(clue: RiddleClue, field: string, operands: string[], axes?: Map<string, Axis>) => void} */
function requireFit({ kind, of, category, clues }, field, operands, axes) {
  const arity = PHRASES[kind]?.arity ?? (kind in COMPARISONS ? COMPARISONS[kind].length - 2 : of.length);
  if (of.length !== arity) throw unexpected(`${field}.of`, `${arity} names`, of);
  if (!axes) readChoice(kind, `${field}.kind`, Object.keys(RELATIONS));
  else if (kind in COMPARISONS && !axes.get(category)?.values.length) {
    throw unexpected(`${field}.category`, "a category that has values, or a row", category);
  }
  for (const operand of of) readChoice(operand, `${field}.of`, operands);
  clues.forEach((part, index) => requireFit(part, `${field}.clues[${index}]`, operands, axes));
}

/**
 * Returns whether the record is a logic grid's. In version 0.1, "categories" was free for a user's own purposes.
 * @type {(record: Record<string, unknown>, clues: RiddleClue[]) => boolean}
 */
function isGrid({ categories, row }, clues) {
  if (!Array.isArray(categories) || !categories.length) return false;
  if (clues.some((clue) => !(clue.kind in RELATIONS) || clue.category)) return true;
  const needsPads = clues.some((clue) => !(clue.kind in MATCHES) || clue.of.at(-1)?.startsWith("#"));
  return categories.every(isObject) && (Boolean(row) || !needsPads);
}

/**
 * Returns what a logic grid adds. An entry is a block as clues name it: with its category, if two lists have it.
 * @param {Record<string, unknown>} record
 * @param {string[][]} blocks
 * @param {string[]} pads
 */
function readGrid(record, blocks, pads) {
  const categories = readList(record.categories, "categories", (value, field) => {
    const { name, values } = readObject(value, field);
    return { name: readText(name, `${field}.name`), values: readList(values ?? [], `${field}.values`, readFraction) };
  });
  if (
    categories.length !== blocks.length ||
    categories.some(({ values }) => ![0, pads.length].includes(values.length))
  ) {
    throw unexpected(
      "categories",
      "one for each set of blocks, with a value for each block or none",
      record.categories,
    );
  }
  const shared = repeats(blocks.flat().map(nameKey));
  /** @param {string} name */
  const isAmbiguous = (name) => shared.includes(nameKey(name)) || /^#\s*\d+$/.test(name);
  const entries = blocks.map((names, set) => names.map((n) => (isAmbiguous(n) ? `${n} (${categories[set].name})` : n)));
  /** @type {Map<string, Axis>} each category by its name, and then the row by "" */
  const axes = new Map();
  categories.forEach(({ name, values }, set) => {
    const order = range(pads.length).sort((a, b) => (values.length ? compareFractions(values[a], values[b]) : 0));
    axes.set(name, {
      name,
      entries: order.map((at) => entries[set][at]),
      values: order.flatMap((at) => values[at] ?? []),
    });
  });
  const stated = record.row ? readObject(record.row, "row") : null;
  const row = stated && {
    name: readText(stated.name ?? "positions", "row.name"),
    first: readChoice(stated.first ?? "leftmost", "row.first", Object.keys(TOWARD_FIRST)),
  };
  if (row) axes.set("", { name: row.name, entries: pads, values: pads.map((_, pad) => readFraction(pad + 1, "row")) });
  /** Each entry as its list spells it. */
  const listedAs = new Map(entries.flatMap((own, set) => own.map((entry, index) => [entry, blocks[set][index]])));
  const [story, question] = ["story", "question"].map((key) => readText(record[key] ?? "", key));
  return { entries, axes, row, listedAs, story, question };
}
