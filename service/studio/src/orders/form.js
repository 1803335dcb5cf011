// The form that asks a generator for puzzles. It sends just what it shows.

import { isObject } from "../../../kit/src/records.js";
import { action, inRow, settings } from "../controls.js";
import { el } from "../elements.js";
import { causeOf } from "../screen.js";
import { Refusal, setup } from "../server.js";
import { inFormOrder, optionField, picturedChoice, samplesQuery, sentValue, shownValue } from "./fields.js";

/** @import { Content } from "../elements.js" */
/** @import { Option, Sort } from "../types.js" */
/** @import { Order } from "./fields.js" */

/** @type {Option[]} */
const FIRST_OF_ANY = [{ name: "count", metavar: "N", help: "How many puzzles.", shown: "first" }];
/** @type {Option} */
export const SEED_OPTION = {
  name: "seed",
  metavar: "S",
  help: "A number, a word or a date. The same seed gives the same again.",
  shown: "more",
};

export class OrderForm {
  /**
   * @param {string} key under which the browser keeps what is filled in
   * @param {Order} usual
   * @param {() => Sort[]} sorts
   * @param {(sort: Sort) => Option[]} ownOptions those of the view, besides the generator's
   */
  constructor(key, usual, sorts, ownOptions) {
    const stored = settings.get(key);
    this.order = isObject(stored) ? stored : { ...usual };
    this.usual = usual;
    this.keep = () => settings.set(key, this.order);
    this.sorts = sorts;
    this.ownOptions = ownOptions;
  }

  get sort() {
    return this.sorts().find(({ name }) => name === this.order.family) ?? this.sorts()[0];
  }

  get options() {
    const metrics = Object.keys(this.sort.metrics).join(", ") || "difficulty, effort";
    /** @type {Option} */
    const where = {
      name: "where",
      metavar: "BOUNDS",
      help: `Bounds such as effort>=30, on: ${metrics}.`,
      shown: "more",
    };
    return [...FIRST_OF_ANY, ...this.sort.options, SEED_OPTION, ...this.ownOptions(this.sort), where];
  }

  /** @returns {Order} */
  request() {
    const given = this.options.map((option) => [option.name, sentValue(option, this.order)]);
    return { family: this.sort.name || undefined, ...Object.fromEntries(given) };
  }

  /**
   * Returns the form. `error` is why the last request failed: it is put beside its field, if it has one.
   * @type {(verb: string, submit: () => unknown, error: unknown) => Content}
   */
  view(verb, submit, error) {
    const [pictures, { options, order }] = [samplesQuery.about({}), this];
    const blamed = options.find(({ name }) => error instanceof Refusal && error.field.split(/[.[]/)[0] === name);
    const cause = error === undefined ? "" : causeOf(error);
    /** @param {Option} option */
    const field = (option) =>
      optionField(option, order, {
        sort: this.sort.name,
        pictures,
        changed: this.keep,
        problem: option === blamed ? causeOf(cause.replace(/^\w+\S*: /, "")) : "",
      });
    const more = options.filter(({ shown }) => shown === "more");
    const set = more.filter((option) => shownValue(option, order) !== undefined);
    const pickSort = (/** @type {string} */ family) => ((order.family = family), this.keep());
    const clear = () => ((this.order = { ...this.usual, family: this.sort.name }), this.keep());
    const summary = set.length
      ? `More options (set: ${set.map(({ name }) => name.replaceAll("_", " ")).join(", ")})`
      : "More options";
    return el(
      "form",
      { class: "stack order", onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), submit()) },
      picturedChoice(
        "Kind",
        this.sorts().map(({ name, label }) => [name, label, pictures?.[name]]),
        this.sort.name,
        pickSort,
      ),
      el("div", { class: "fields" }, inFormOrder(options.filter(({ shown }) => shown !== "more")).map(field)),
      el(
        "details",
        { open: blamed?.shown === "more" || undefined },
        el("summary", {}, summary),
        el("div", { class: "fields" }, more.map(field)),
      ),
      el(
        "div",
        { class: "submit" },
        !blamed && cause && el("p", { class: "trouble", role: "alert" }, cause),
        inRow(el("button", { class: "main" }, verb), action("Clear the form", clear)),
      ),
    );
  }
}

/** @returns {Sort[]} */
export const everySort = () => [
  ...setup.sorts,
  {
    name: "",
    label: "A mix",
    metrics: {},
    options: setup.sorts[0].options.filter(({ name }) => name === "difficulty"),
  },
];

/** Moves to the results, if they are below the form and not beside it. */
export function showResults() {
  const results = document.querySelector(".results");
  if (results && results.getBoundingClientRect().left < innerWidth / 8) setTimeout(() => results.scrollIntoView());
}

/** Moves to the field that was blamed, once it has been drawn. */
export const showBlamedField = () =>
  setTimeout(() => document.querySelector(".order .trouble")?.scrollIntoView({ block: "center" }));
