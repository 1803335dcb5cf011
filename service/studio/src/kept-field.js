// A field whose text is never lost. What is typed is stored at once, and stays until it is applied or discarded.

import { isObject } from "../../kit/src/records.js";
import { action, settings, textBox } from "./controls.js";
import { el } from "./elements.js";
import { attempt, causeOf, redraw } from "./screen.js";

/** @import { Content, Props } from "./elements.js" */

/** @type {Map<string, string>} why a field's text was refused; or "" while it is being typed or applied */
const fieldProblems = new Map();

/** @type {Set<string>} the fields that were last drawn with a problem */
const shownProblems = new Set();

/** @type {Map<string, string>} what each field stated before its own text was last applied */
const replacedTexts = new Map();

/** @param {string} owner */
function typedIn(owner) {
  const stored = settings.get(`typed:${owner}`);
  return /** @type {Record<string, string | undefined>} */ (isObject(stored) ? stored : {});
}

/** @type {(owner: string, name: string) => string | undefined} */
export const typedText = (owner, name) => typedIn(owner)[name];

/** @type {(owner: string, name: string, text: string | undefined) => void} */
export const keepTyped = (owner, name, text) => settings.set(`typed:${owner}`, { ...typedIn(owner), [name]: text });

/**
 * Returns whether a field of this owner's holds text that was refused, or that was typed before a reload.
 * @param {string} owner
 */
export const hasUnapplied = (owner) =>
  Object.entries(typedIn(owner)).some(([name, text]) => text !== undefined && shownProblems.has(`${owner} ${name}`));

/**
 * Returns a field that shows `stated` until something is typed. That is applied when the setter leaves the field or
 * presses Enter. `apply` may throw to refuse it, or return false if the setter has thought better of it.
 * @type {(owner: string, name: string, stated: string, apply: (text: string) => unknown, props?: Props) => Content}
 */
export function keptField(owner, name, stated, apply, props = {}) {
  const [typed, id] = [typedText(owner, name), `${owner} ${name}`];
  const baseName = `${name}, before`;

  /** @param {string | undefined} text */
  function keep(text) {
    keepTyped(owner, baseName, text === undefined ? text : (typedText(owner, baseName) ?? stated));
    keepTyped(owner, name, text);
    fieldProblems.set(id, "");
  }

  async function submit() {
    const text = typedText(owner, name);
    if (text === undefined) return;
    fieldProblems.set(id, "");
    const base = typedText(owner, baseName) ?? stated;
    keepTyped(owner, baseName, stated);
    try {
      if (![base, text].includes(stated) && base !== replacedTexts.get(id))
        throw new Error("this has changed since you began to type. Apply puts your text in place of that change");
      if (text !== stated) await apply(text);
      replacedTexts.set(id, stated);
      if (typedText(owner, name) === text) keep(undefined);
    } catch (error) {
      fieldProblems.set(id, causeOf(error));
    }
    redraw();
  }

  const problem =
    typed === undefined || typed === stated ? "" : (fieldProblems.get(id) ?? "This has not been applied.");
  if (problem) shownProblems.add(id);
  else shownProblems.delete(id);
  const field = textBox(typed ?? stated, keep, {
    onchange: () => attempt(submit),
    "aria-invalid": problem !== "",
    ...props,
  });
  const choices = [action("Apply", submit), action("Discard", () => keep(undefined))];
  return [
    field,
    problem && el("span", { class: "trouble beside-field" }, el("span", { role: "alert" }, problem), choices),
  ];
}
