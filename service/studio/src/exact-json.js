// JSON in which whole numbers of any size, such as seeds, keep all their digits.

/**
 * Returns the value, with a `bigint` for each whole number that JavaScript would round.
 * @type {<T>(text: string) => T}
 */
export function parseExactly(text) {
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const revive = (_, value, { source = "" } = {}) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
  return JSON.parse(text, revive);
}

/** @param {unknown} value */
export const writeExactly = (value) =>
  JSON.stringify(value, (_, own) => (typeof own === "bigint" ? Reflect.get(JSON, "rawJSON")(String(own)) : own));

/** @param {unknown[]} records */
export const asJsonLines = (records) => records.map((record) => `${writeExactly(record)}\n`).join("");

/** @type {(one: unknown, other: unknown) => boolean} */
export const areAlike = (one, other) => writeExactly(one) === writeExactly(other);
