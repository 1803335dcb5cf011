// Operations on lists that JavaScript lacks.

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {readonly number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Iterable<number>} numbers */
export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

/**
 * Returns the items in groups, by their key, in order of first appearance.
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * Returns each item that is there more than once.
 * @template T
 * @param {Iterable<T>} items
 */
export const repeats = (items) =>
  [...grouped(items, (item) => item)].filter(([, copies]) => copies.length > 1).map(([item]) => item);

/**
 * Returns the first item of least cost, or undefined if there is none.
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} costOf
 */
export function least(items, costOf) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < lowest) [best, lowest] = [item, cost];
  }
  return best;
}

/**
 * Returns the phrases as a list in English, such as "a, b and c".
 * @param {readonly string[]} phrases
 */
export const joined = (phrases, last = "and") =>
  phrases.length > 1 ? `${phrases.slice(0, -1).join(", ")} ${last} ${phrases.at(-1)}` : phrases.join("");
