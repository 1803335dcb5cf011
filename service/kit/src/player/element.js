// <puzzle-player>: what it holds, and the way from one of its views to another.

import { isObject, PuzzleError, readList, readObject, readPack } from "../records.js";
import { asSentence } from "../riddle/sentences.js";
import { Journey, WORLD_FORMAT } from "../rooms/journey.js";
import { sortOf } from "./boards.js";
import { ARROW_STEPS, button, focusOn, hasModifier, html, refill, styledShadow } from "./dom.js";
import { hashOf, Memory, storageKey } from "./memory.js";
import { chapterOf, gradeOf, packOverview } from "./overview.js";
import { messageOf, tableFor } from "./table.js";

/** @import { PuzzlePlayer as Declared, PuzzleRecord } from "../../puzzlesmith.mjs" */
/** @import { Child } from "./dom.js" */
/** @import { Host } from "./table.js" */
/** @import { Adviser } from "./types.js" */

/** Node has no elements, and must still be able to import `check`. */
const BaseElement = globalThis.HTMLElement ?? class {};

export class PuzzlePlayer extends BaseElement {
  static observedAttributes = ["src", "storage"];

  /** @type {Declared["judge"]} */
  judge = this.judge ?? null;
  /**
   * The studio's way to hints. It is no part of the kit's interface.
   * @type {Adviser | null}
   */
  _adviser = null;

  #root = styledShadow(this);
  #view = this.#root.appendChild(html("div", { class: "player" }));
  #memory = new Memory(null);
  /** @type {Declared["pack"]} */
  #pack = null;
  /** @type {PuzzleRecord[]} */
  #records = [];
  /** @type {Journey | null} */
  #journey = null;
  #index = 0;
  /** @type {{index?: number} | null} the pack that is on its way from `src`, and where to open it */
  #awaited = null;
  #placeKey = "";

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this._steer(event));
  }

  /**
   * Passes an arrow key that nothing has used to the board, if that is one that arrows play. It is no part of the
   * kit's interface.
   * @param {KeyboardEvent} event
   */
  _steer(event) {
    const [board, [target]] = [this.#view.querySelector('[role="application"]'), event.composedPath()];
    const isSpare = !event.defaultPrevented && !hasModifier(event) && !(target instanceof HTMLTextAreaElement);
    if (!board || !isSpare || !ARROW_STEPS[event.key] || target === board) return;
    event.preventDefault();
    focusOn(this.#view, '[role="application"]');
    board.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, cancelable: true }));
  }

  connectedCallback() {
    // A page may have set these before this module was loaded, and so hidden their setters.
    for (const name of /** @type {const} */ (["src", "pack", "index"])) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** @type {(name: string, old: string | null, value: string | null) => void} */
  attributeChangedCallback(name, _old, value) {
    if (name === "src") return void this.#fetch(value);
    this.#memory = new Memory(value);
    if (this.#pack) this.#open(this.#pack);
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address);
  }

  get pack() {
    return this.#pack;
  }

  set pack(pack) {
    this.#awaited = null;
    this.#open(pack);
  }

  get index() {
    return this.#index;
  }

  set index(index) {
    if (this.#awaited) this.#awaited.index = index;
    else if (this.#records[index]) this.#play(index);
    else throw new PuzzleError(`index: the pack has no puzzle at ${index}`);
  }

  get progress() {
    return this.#records.map((record) => this.#memory.isSolved(record));
  }

  /** @param {string | null} address */
  async #fetch(address) {
    /** @type {{index?: number} | null} */
    const awaited = (this.#awaited = address ? {} : null);
    if (!address) return this.#open(null);
    refill(this.#view, html("p", { role: "status" }, "Setting out the puzzles…"));
    const outcome = await fetch(address)
      .then(async (reply) => (reply.ok ? reply.text() : new Error(`the server answered ${reply.status}`)))
      .catch((error) => new Error(messageOf(error)));
    if (awaited !== this.#awaited) return;
    this.#awaited = null;
    if (outcome instanceof Error) return this.#fail(`${address}: ${outcome.message}`);
    this.#open(outcome, `${address}: `);
    if (awaited?.index !== undefined && this.#records[awaited.index]) this.#play(awaited.index);
  }

  /** @param {Declared["pack"]} pack */
  #open(pack, source = "") {
    [this.#pack, this.#records, this.#journey, this.#index] = [pack, [], null, 0];
    if (pack === null) return refill(this.#view);
    try {
      const items = readList(typeof pack === "string" ? readPack(pack) : [pack].flat(), "the pack", readObject);
      const world = items[0]?.format === WORLD_FORMAT ? items[0] : null;
      const records = /** @type {PuzzleRecord[]} */ (world ? readList(world.puzzles, "puzzles", readObject) : items);
      if (!records.length) throw new PuzzleError("there is no puzzle to play");
      [this.#records, this.#placeKey] = [records, `place:${hashOf(records.map(storageKey))}`];
      this.#journey = world && new Journey(world, records, this.#memory, this.#guide());
      const place = Number(this.#memory.get(this.#placeKey));
      if (this.#journey) this.#journey.resume();
      else this.#play(records[place] ? place : 0);
    } catch (error) {
      this.#fail(source + messageOf(error));
    }
  }

  /** @returns {import("../rooms/journey.js").Guide} */
  #guide() {
    return {
      show: (bar, node) => this.#show(bar, node),
      play: (index, way) => this.#play(index, way),
      finished: () => this.#fire("finished", null),
    };
  }

  /** @param {string} message */
  #fail(message) {
    refill(this.#view, html("p", { role: "alert" }, message));
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }

  /** @type {(type: string, detail: unknown) => void} */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  /** @type {(bar: Child[], node: Element) => void} */
  #show(bar, node) {
    const hadFocus = this.#root.activeElement !== null;
    refill(this.#view, html("div", { class: "bar" }, bar), node);
    if (hadFocus && !this.#root.activeElement) focusOn(node, "[data-start]");
    if (hadFocus && this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  /**
   * Shows a puzzle. In a world, `way` leads back to where the player came from.
   * @param {number} index
   * @param {import("../rooms/journey.js").Way | undefined} way
   */
  #play(index, way = this.#journey?.wayBack()) {
    const record = this.#records[(this.#index = index)];
    this.#memory.set(this.#placeKey, index);
    const counter = button("", () => this.#showOverview(), { "data-key": "overview", title: "All puzzles" });
    const count = () => {
      const solved = this.progress.filter(Boolean).length;
      counter.textContent = `${index + 1} of ${this.#records.length}${solved ? ` · ${solved} ✓` : ""}`;
    };
    count();
    /** @type {Host} */
    const host = {
      memory: this.#memory,
      judge: () => this.judge,
      adviser: this._adviser,
      exits: way?.exits,
      onward: () => (way ? button("Walk on →", way.back, { class: "main" }) : this.#onward()),
      solved: (answer, first) => {
        count();
        this.#fire("solved", { record, answer, index, first });
        if (first && !way && this.progress.every(Boolean)) this.#fire("finished", null);
      },
    };
    /** @type {(label: string, name: string, to: number) => HTMLElement} */
    const step = (label, name, to) =>
      button(label, () => this.#play(to), { "aria-label": name, "data-key": name, disabled: !this.#records[to] });
    const steps = [step("‹", "Previous puzzle", index - 1), counter, step("›", "Next puzzle", index + 1)];
    const nav = way ? [button("‹ Back", way.back)] : this.#records.length > 1 ? steps : [];
    const about = [chapterOf(record), gradeOf(record), isObject(record.series) && String(record.series.name)];
    const title = html(
      "h2",
      {},
      String(record.id || sortOf(record)),
      html("small", {}, about.filter(Boolean).join(" · ")),
    );
    let table;
    try {
      table = tableFor(record, host);
    } catch (error) {
      table = html("p", { role: "alert" }, `This puzzle cannot be played. ${asSentence(messageOf(error))}`);
    }
    this.#show([title, ...nav], table);
    this.#fire("shown", { index });
  }

  /** Returns a button for the next unsolved puzzle, going round to the first; or for the list, if there is none. */
  #onward() {
    const { progress } = this;
    const next = [progress.indexOf(false, this.#index), progress.indexOf(false)].find((index) => index >= 0);
    if (next !== undefined) return button("Next puzzle →", () => this.#play(next), { class: "main" });
    return progress.length > 1 ? button("That was the last one", () => this.#showOverview(), { class: "main" }) : null;
  }

  #showOverview() {
    const { progress } = this;
    const [solved, all] = [progress.filter(Boolean).length, progress.length];
    const title = html("h2", {}, solved === all ? `All ${all} solved!` : `${solved} of ${all} solved`);
    const meter = html("progress", { max: all, value: solved, "aria-label": "Solved" });
    this.#show(
      [title, meter],
      packOverview(this.#records, progress, this.#index, (index) => this.#play(index)),
    );
  }
}

if (globalThis.customElements && !customElements.get("puzzle-player"))
  customElements.define("puzzle-player", PuzzlePlayer);
