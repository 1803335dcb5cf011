// Reading JSON as Puzzlesmith writes it. The looser forms that people type are refused, never guessed at.

/** @import { Fault, PuzzleRecord } from "../puzzlesmith.mjs" */

export class PuzzleError extends Error {
  name = "PuzzleError";
}

/**
 * Returns the error for a field that is not as expected.
 * @param {string} field
 * @param {string} wanted
 * @param {unknown} value
 */
export function unexpected(field, wanted, value) {
  const found = JSON.stringify(value)?.slice(0, 60) ?? "nothing";
  const advice = field.startsWith("answer") ? "" : '. Pass a hand-made file through "puzzlesmith convert" first';
  return new PuzzleError(`${field}: expected ${wanted}, not ${found}${advice}`);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown, field: string) => Record<string, unknown>} */
export function readObject(value, field) {
  if (!isObject(value)) throw unexpected(field, "an object", value);
  return value;
}

/**
 * @template T
 * @param {unknown} value
 * @param {string} field
 * @param {(item: unknown, field: string) => T} readItem
 */
export function readList(value, field, readItem) {
  if (!Array.isArray(value)) throw unexpected(field, "a list", value);
  return value.map((item, index) => readItem(item, `${field}[${index}]`));
}

/** @type {(value: unknown, field: string) => string} */
export function readText(value, field) {
  if (typeof value !== "string") throw unexpected(field, "text", value);
  return value;
}

/** @type {(value: unknown, field: string, low?: number, high?: number) => number} */
export function readWhole(value, field, low = 0, high = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < low || value > high) {
    throw unexpected(field, `a whole number from ${low} to ${high}`, value);
  }
  return value;
}

/** @type {(value: unknown, field: string) => boolean} */
export function readFlag(value, field) {
  if (typeof value !== "boolean") throw unexpected(field, "true or false", value);
  return value;
}

/** @type {(value: unknown, field: string, choices: readonly string[]) => string} */
export function readChoice(value, field, choices) {
  if (typeof value !== "string" || !choices.includes(value)) {
    throw unexpected(field, `one of ${choices.slice(0, 12).join(", ")}${choices.length > 12 ? "…" : ""}`, value);
  }
  return value;
}

/**
 * Returns a key that is equal for two spellings of one name.
 * @param {string} name
 */
export const nameKey = (name) => name.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");

/** @type {(code: string, places: string[], message: string) => Fault} */
export const fault = (code, places, message) => ({ code, places, message });

/** @type {typeof import("../puzzlesmith.mjs").readPack} */
export function readPack(text) {
  const whole = readText(text, "the pack").trim();
  try {
    return /** @type {PuzzleRecord[]} */ ([JSON.parse(whole)].flat());
  } catch {
    return text.split("\n").flatMap((line, index) => (line.trim() ? [parseLine(line.trim(), index + 1)] : []));
  }
}

/** @type {(line: string, number: number) => PuzzleRecord} */
function parseLine(line, number) {
  try {
    return JSON.parse(line);
  } catch {
    throw unexpected(`line ${number}`, "a puzzle's record, in JSON", line);
  }
}
