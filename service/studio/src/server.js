// Calling the server.

import { helpText, inRow, labeled, textBox } from "./controls.js";
import { el } from "./elements.js";
import { parseExactly, writeExactly } from "./exact-json.js";
import { inDialog, notify } from "./screen.js";
import { reworded } from "./words.js";

/** @import { Setup } from "./types.js" */

const RETRY_MILLISECONDS = 2000;

/** The server will not do this, so trying again is no use. `field` is the option to blame, if there is one. */
export class Refusal extends Error {
  name = "Refusal";
  field = "";
}

/** What the forms offer. It is filled in before any view is drawn. */
export const setup = /** @type {Setup} */ ({});

let token = sessionStorage.getItem("token") ?? "";
/** @type {Promise<string | undefined> | null} all the calls that lack the token wait for one answer */
let tokenQuestion = null;

function askForToken() {
  let typed = "";
  return inDialog("This server needs its token", (/** @type {(token: string) => void} */ close) =>
    el(
      "form",
      { class: "stack", onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), close(typed.trim())) },
      token ? el("p", { role: "alert" }, "That token is wrong.") : helpText("Whoever started the server has it."),
      labeled(
        "Token",
        textBox(typed, (value) => (typed = value), { type: "password", autofocus: true }),
      ),
      inRow(el("button", { class: "main" }, "Go on")),
    ),
  );
}

/**
 * Returns the reply to a call. Throws a `Refusal`, or another error if the same call may work later.
 * @type {(method: string, route: string, body?: unknown, signal?: AbortSignal) => Promise<Response>}
 */
export async function callServer(method, route, body, signal) {
  const sent = token;
  const headers = { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(sent))}` };
  const content = body === undefined || body instanceof Blob ? body : writeExactly(body);
  const reply = await fetch(`v1/${route}`, { method, headers: sent ? headers : {}, body: content, signal }).catch(
    () => {
      throw new Error("the server cannot be reached");
    },
  );
  if (reply.status === 401) {
    if (sent === token) {
      const given = await (tokenQuestion ??= askForToken().finally(() => (tokenQuestion = null)));
      if (given === undefined) throw new Error("the server needs its token");
      sessionStorage.setItem("token", (token = given));
    }
    return callServer(method, route, body, signal);
  }
  if (reply.ok) return reply;
  const { error = `the server answered ${reply.status}`, field } = await reply.json().catch(() => ({}));
  if (reply.status === 429 || reply.status >= 500) throw new Error(error);
  throw Object.assign(new Refusal(reworded(error)), { field: field ?? "" });
}

/**
 * Returns the JSON that a route gives: for this body, or with none by GET.
 * @type {<Reply>(route: string, body?: unknown, signal?: AbortSignal) => Promise<Reply>}
 */
export const askServer = async (route, body, signal) =>
  parseExactly(await (await callServer(body === undefined ? "GET" : "POST", route, body, signal)).text());

/**
 * Returns the work's result, however long the server is away. Meanwhile a notice says what is waiting.
 * @type {<T>(work: () => Promise<T>, waiting: string) => Promise<T>}
 */
export async function patiently(work, waiting) {
  let dismiss = () => {};
  for (;;) {
    try {
      return await work().finally(dismiss);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await new Promise((wake) => {
        const text = `${waiting}, since ${/** @type {Error} */ (error).message}.`;
        dismiss = notify({ text, isBad: true, action: ["Try again", () => wake(null)] });
        if (!text.includes("token")) setTimeout(wake, RETRY_MILLISECONDS);
      });
    }
  }
}
