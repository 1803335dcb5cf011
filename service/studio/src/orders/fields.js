// The field for one of a generator's options.

import { isObject } from "../../../kit/src/records.js";
import { action, fileButton, inRow, labeled, menu, pictureOf, textBox, tickBox, toggled } from "../controls.js";
import { el } from "../elements.js";
import { Query } from "../query.js";
import { askServer, Refusal } from "../server.js";
import { imported } from "../shelf/importing.js";
import { labelFor, spaced } from "../words.js";

/** @import { Content } from "../elements.js" */
/** @import { Option } from "../types.js" */

/** @typedef {Record<string, unknown>} Order each option's value, by its name */
/** @typedef {{sort: string, pictures?: Record<string, string>, problem?: string, changed: () => void}} FieldContext */

/** @type {Query<Record<string, string>>} */
export const samplesQuery = new Query("studio/samples");

/** @param {Option} option */
const takesSeveral = ({ choices, metavar }) => Boolean(choices?.length) && metavar.includes(",");

/**
 * Returns the options with the narrow fields first, which share rows; then the pictured ones, and then the lists.
 * @param {Option[]} options
 */
export function inFormOrder(options) {
  /** @param {Option} option */
  const rank = (option) => (takesSeveral(option) ? 2 : option.shown === "pictured" ? 1 : 0);
  return options.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {unknown} value */
const isUpload = (value) => isObject(value) && typeof value.file === "string";

/**
 * Returns the option's value as its field shows it, or undefined if that is blank. What another sort's field of this
 * name left behind may not be among its choices.
 * @type {(option: Option, order: Order) => unknown}
 */
export function shownValue(option, { [option.name]: value }) {
  const { choices = [], metavar, on = false } = option;
  if (!metavar) return typeof value === "boolean" && value !== on ? value : undefined;
  if (isUpload(value)) return metavar.endsWith("FILE") ? value : undefined;
  if (takesSeveral(option)) {
    const ticked = choices.filter((choice) => Array.isArray(value) && value.includes(choice));
    return ticked.length ? ticked : undefined;
  }
  const isKnown = choices.length ? choices.includes(String(value)) : metavar !== "FILE";
  return typeof value === "string" && value.trim() && isKnown ? value : undefined;
}

/** @type {(option: Option, order: Order) => unknown} */
export function sentValue(option, order) {
  const value = shownValue(option, order);
  return isUpload(value) ? /** @type {Order} */ (value).content : value;
}

/** @type {(option: Option, file: File) => Promise<Order>} */
async function upload({ name }, file) {
  if (name !== "around") return { file: file.name, content: await askServer("studio/table", file) };
  const records = (await imported(file))?.records ?? [];
  if (records.length !== 1) throw new Refusal(`${file.name}: it must hold just one panel`);
  return { file: file.name, content: { ...records[0], certificate: undefined, origin: undefined } };
}

/** @type {(legend: string, choices: [value: string, label: string, svg?: string][], chosen: unknown, set: (value: string) => void) => Content} */
export const picturedChoice = (legend, choices, chosen, set) =>
  el(
    "fieldset",
    { class: "pictured" },
    el("legend", {}, legend),
    choices.map(([value, label, picture]) =>
      action([pictureOf(picture, ""), label], () => set(value), { "aria-pressed": value === chosen }),
    ),
  );

/** @type {(option: Option, order: Order, context: FieldContext) => Content} */
export function optionField(option, order, { sort, pictures = {}, problem, changed }) {
  const { name, help, metavar, choices = [], on = false } = option;
  const [label, value] = [labelFor(name), shownValue(option, order)];
  /** @param {unknown} own */
  function set(own) {
    order[name] = own === "" || (Array.isArray(own) && !own.length) ? undefined : own;
    changed();
  }
  const props = { "aria-invalid": Boolean(problem), name };
  const file =
    metavar.endsWith("FILE") &&
    (isUpload(value)
      ? inRow(
          el("span", {}, `${label}: ${/** @type {Order} */ (value).file}`),
          action("Remove", () => set("")),
        )
      : inRow(fileButton(`${label}: choose a file`, async (chosen) => set(await upload(option, chosen)))));

  function control() {
    if (!metavar) return tickBox(label, Boolean(value ?? on), set, props);
    if (metavar === "FILE" || isUpload(value)) return false;
    if (option.shown === "pictured") {
      const [usual] = choices;
      return picturedChoice(
        label,
        choices.map((each) => [each, each, pictures[`${sort} ${name} ${each}`]]),
        value ?? usual,
        (each) => set(each === usual ? "" : each),
      );
    }
    if (takesSeveral(option)) {
      const ticked = /** @type {string[]} */ (value ?? []);
      const boxes = choices.map((each) =>
        tickBox(spaced(each), ticked.includes(each), () => set(toggled(ticked, each)), props),
      );
      return el("fieldset", {}, el("legend", {}, `${label}: with none ticked, we choose`), boxes);
    }
    const listed = [["", "—"], ...choices.map((each) => [each, spaced(each)])];
    return labeled(
      label,
      choices.length ? menu(listed, String(value ?? ""), set, props) : textBox(String(order[name] ?? ""), set, props),
    );
  }

  const isListOfChoices = takesSeveral(option) || help.startsWith("One of:");
  const told = isListOfChoices
    ? ""
    : help.replace(/(?: Easiest first, they are|, or one of): [^.]*/, "").replace(/\.\.$/, ".");
  const isWide = option.shown === "pictured" || takesSeveral(option);
  return el(
    "div",
    { key: name, class: isWide ? "field whole" : "field" },
    control(),
    file,
    problem && el("p", { class: "trouble", role: "alert" }, problem),
    el("small", {}, told),
  );
}
