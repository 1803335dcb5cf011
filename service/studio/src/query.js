// A view's standing question to the server. Only the reply to the latest question is ever shown.

import { action } from "./controls.js";
import { el } from "./elements.js";
import { writeExactly } from "./exact-json.js";
import { causeOf, redraw } from "./screen.js";
import { askServer, Refusal } from "./server.js";

/** @template Reply */
export class Query {
  /** @type {Reply | undefined} the reply to the question in hand, once it has come */
  reply;
  /** @type {unknown} why that question failed */
  error;
  /** @type {unknown} */
  #body;
  #question = "";
  /** @type {AbortController | null} */
  #call = null;

  /**
   * A `slow` question is dropped for a newer one. A quick one is left to end, which costs the server less.
   * @param {string} route
   * @param {{isSlow?: boolean, send?: (route: string, body: never, signal: AbortSignal) => Promise<Reply>}} how
   */
  constructor(route, { isSlow = false, send = askServer } = {}) {
    this.route = route;
    this.isSlow = isSlow;
    this.send = send;
  }

  /**
   * Returns the reply to this body, if it has come. If it has not been asked, it is now.
   * @param {unknown} body
   */
  about(body) {
    if (this.#question !== writeExactly(body)) {
      this.assume(body, undefined);
      this.again();
    }
    return this.reply;
  }

  /** @type {(body: unknown, reply: Reply | undefined) => void} */
  assume(body, reply) {
    [this.#body, this.#question, this.reply, this.error] = [body, writeExactly(body), reply, undefined];
  }

  async again() {
    this.error = undefined;
    if (this.#call) return this.isSlow && this.#call.abort();
    const [asked, { signal }] = [this.#question, (this.#call = new AbortController())];
    const outcome = await this.send(this.route, /** @type {never} */ (this.#body), signal).then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
    this.#call = null;
    if (asked === this.#question && !signal.aborted) Object.assign(this, outcome);
    else if (this.reply === undefined) this.again();
    redraw();
  }

  /** Returns the cause of a failure, with a way to try again if that could help. */
  trouble() {
    const retry = !(this.error instanceof Refusal) && action("Try again", () => this.again());
    return this.error !== undefined && el("p", { class: "trouble", role: "alert" }, causeOf(this.error), " ", retry);
  }

  /**
   * Returns what to show while there is no reply.
   * @param {string} doing
   */
  meanwhile(doing) {
    return this.trouble() || el("p", { class: "help", role: "status" }, doing);
  }
}
