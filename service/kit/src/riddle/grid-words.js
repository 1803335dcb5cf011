// Plain words for a logic grid's clue that has no sentence of its own. See `puzzles/riddle/grid/plain_words.py`.
//
// Python knows what a list measures, and says "2 hours earlier than". Without its lexicon, we say "less than".

import { joined } from "../lists.js";
import { ON_A_ROW, TOWARD_FIRST } from "../tables.js";
import { inLowestTerms } from "./fractions.js";
import { MATCHES } from "./kinds.js";

/** @import { Riddle, RiddleClue } from "./riddle.js" */

/** @typedef {NonNullable<Riddle["grid"]>} LogicGrid */

/**
 * Returns the entry in quotation marks, with its category if it needs that; or a place, as "house 2".
 * @type {(grid: LogicGrid, entry: string) => string}
 */
function quotedEntry({ row, listedAs }, entry) {
  const listed = listedAs.get(entry);
  if (listed !== undefined) return `"${listed}"${entry.slice(listed.length)}`;
  const place = row?.name.replace(/ies$/, "y").replace(/(?<=ss|ch|sh|x)es$|(?<![sui])s$/, "");
  return `${place} ${entry.slice(1)}`;
}

/** @type {(grid: LogicGrid, clue: RiddleClue) => string} */
export function gridClause(grid, clue) {
  if (clue.clues.length) return connectiveClause(grid, clue);
  const kind = ON_A_ROW[clue.kind] ?? clue.kind;
  if (kind in MATCHES) return matchClause(grid, kind, clue.of);
  return comparisonClause(grid, kind, clue) + (clue.category && ` in ${clue.category}`);
}

/** @type {(grid: LogicGrid, clue: RiddleClue) => string} */
function connectiveClause(grid, { kind, clues }) {
  const parts = clues.map((part) => {
    const isBare = !part.clues.length || part.kind === "not" || (kind === "and" && part.kind === "and");
    return isBare ? gridClause(grid, part) : `(${gridClause(grid, part)})`;
  });
  const [one, other] = parts;
  if (kind === "not") return `it is not true that ${one}`;
  if (kind === "if_then") return `if ${one}, then ${other}`;
  if (kind === "iff") return `${one} if and only if ${other}`;
  if (kind === "or") return parts.join(", or ") + (parts.length === 2 ? ", or both" : "");
  if (kind === "and") return parts.join("; and ");
  return parts.length === 2
    ? `either ${one}, or ${other}, but not both`
    : `just one of these is true: ${parts.join("; ")}`;
}

/** @type {(grid: LogicGrid, kind: string, of: string[]) => string} */
function matchClause(grid, kind, of) {
  const [first, ...others] = of.map((entry) => quotedEntry(grid, entry));
  const isPlace = !grid.listedAs.has(of[1]);
  /** @type {Record<string, string>} */
  const clauses = {
    same_pad: `${first} ${isPlace ? "is in" : "goes with"} ${others[0]}`,
    different_pad: `${first} ${isPlace ? "is not in" : "does not go with"} ${others[0]}`,
    either: `${first} goes with either ${joined(others, "or")}${others.length === 2 ? ", but not both" : ""}`,
    neither: `neither ${others.join(" nor ")} goes with ${first}, and those differ`,
    pairs: `of ${first} and ${others[0]}, one goes with ${others[1]} and the other goes with ${others[2]}`,
    all_different: `${joined([first, ...others])} are all different`,
  };
  return clauses[kind];
}

/** @type {(grid: LogicGrid, kind: string, clue: RiddleClue) => string} */
function comparisonClause(grid, kind, { of, category, by }) {
  const [first, ...others] = of.map((entry) => quotedEntry(grid, entry));
  const lower = grid.row && !category ? TOWARD_FIRST[grid.row.first] : "less than";
  const amount = category ? by.text : `${inLowestTerms(by)} place${by.text === "1" ? "" : "s"}`;
  const isComparative = lower.endsWith("than");
  /** @type {Record<string, string>} */
  const clauses = {
    less_than: `${first} is ${isComparative ? "" : "somewhere "}${lower} ${others[0]}`,
    less_by: `${first} is exactly ${amount} ${lower} ${others[0]}`,
    just_before: `${first} is ${isComparative ? "exactly one place" : "directly"} ${lower} ${others[0]}`,
    apart: `${first} and ${others[0]} are exactly ${amount} apart`,
    adjacent: `${first} is next to ${others[0]}`,
    not_adjacent: `${first} is not next to ${others[0]}`,
    between: `${others[0]} is somewhere between ${first} and ${others[1]}, in either order`,
    opposite: `${first} and ${others[0]} are equally far from opposite ends`,
    at_end: `${first} is at one end or the other`,
    center: `${first} is in the middle`,
    odd: `${first} has an odd number`,
    even: `${first} has an even number`,
  };
  return clauses[kind] ?? `${kind.replaceAll("_", " ")} holds of ${joined([first, ...others])}`;
}
