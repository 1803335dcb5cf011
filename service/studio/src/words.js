// The studio's own wording of names, counts and the library's messages.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} name */
export const spaced = (name) => name.replace(/[_-]/g, " ");

/**
 * Returns the label of an option's field.
 * @param {string} name
 */
export const labelFor = (name) => name.slice(0, 1).toUpperCase() + spaced(name.slice(1));

/** @type {[RegExp, (whole: string, part: string) => string][]} */
const REWORDINGS = [
  [/[;:] raise --timeout/g, () => ""],
  [/; for a pack, use \/v1\/jobs/, () => "; ask for less at once"],
  [/choose --notes answers/, () => "put the notes with the answers"],
  [/give --rules (\w+) to accept that/, (_, name) => `set its rules to ${name} first`],
  [/give --allow-repeats/, () => "tick --allow-repeats"],
  [/(?<=^|[ (])--([a-z][a-z-]*)(?: FILE)?/g, (_, flag) => `“${labelFor(flag)}”`],
  [/should be a valid (integer|number)\b.*/, (_, sort) => `should be a ${sort === "integer" ? "whole " : ""}number`],
  [/\bis multiple\b/, () => "has several solutions"],
  [
    /the server reads no files; send (?:a pattern such as (\S+),)?.*/,
    (_, example) =>
      example ? `give a pattern such as ${example}, or choose a file` : "give a name from the list, or choose a file",
  ],
  [/^the body is/, () => "that is"],
  [/^(?:body|puzzle|timeout|text)[:.] ?/, () => ""],
  [/clues\[(\d+)\](?: \(clue \d+\))?/g, (_, position) => `clue ${Number(position) + 1}`],
  [/inscriptions\[(\d+)\]/g, (_, position) => `clue ${Number(position) + 1}`],
  [
    /board\[(\d+)\]\[(\d+)\]/g,
    (whole) => whole.replace(/\D+(\d+)\D+(\d+)\]/, (_, y, x) => `row ${+y + 1}, column ${+x + 1}`),
  ],
];

/**
 * Returns a message of the library's, with the studio's names in place of flags, routes and keys.
 * @param {string} message
 */
export const reworded = (message) =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
