// Exact numbers. $24.99 and $29.99 differ by just 5, which floats do not promise.

import { unexpected } from "../records.js";

/** @typedef {{top: bigint, bottom: bigint, text: string}} Fraction its bottom is positive */

/**
 * Returns the number in a JSON number, or in text such as "1/3".
 * @type {(value: unknown, field: string) => Fraction}
 */
export function readFraction(value, field) {
  const text = String(value);
  const parts = /^(-?\d+)(?:\/([1-9]\d*)|(?:\.(\d+))?(?:e([-+]?\d{1,2}))?)$/.exec(text);
  if (!parts) throw unexpected(field, "a number", value);
  const [, whole, under = "1", decimals = "", exponent = "0"] = parts;
  const shift = Number(exponent) - decimals.length;
  const [up, down] = [shift, -shift].map((power) => 10n ** BigInt(Math.max(power, 0)));
  return { top: BigInt(whole + decimals) * up, bottom: BigInt(under) * down, text };
}

/**
 * Returns a number with the sign of a - b.
 * @type {(a: Fraction, b: Fraction) => number}
 */
export const compareFractions = (a, b) => Number(a.top * b.bottom - b.top * a.bottom);

/**
 * Returns whether high - low is just the amount.
 * @type {(low: Fraction, high: Fraction, amount: Fraction) => boolean}
 */
export const differBy = (low, high, amount) =>
  (high.top * low.bottom - low.top * high.bottom) * amount.bottom === amount.top * low.bottom * high.bottom;

/**
 * Returns the number in lowest terms, as "3" or "1/2".
 * @param {Fraction} number
 */
export function inLowestTerms({ top, bottom }) {
  let [divisor, rest] = [bottom, top < 0n ? -top : top];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  return divisor === bottom ? `${top / divisor}` : `${top / divisor}/${bottom / divisor}`;
}

/** @param {Fraction} number */
export const isEven = ({ top, bottom }) => top % (2n * bottom) === 0n;

/** @param {Fraction} number */
export const isOdd = (number) => number.top % number.bottom === 0n && !isEven(number);
