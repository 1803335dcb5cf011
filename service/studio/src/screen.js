// Redrawing, and what is laid over any view: notices and dialogs.

import { messageOf } from "../../kit/src/player/table.js";
import { asSentence } from "../../kit/src/riddle/sentences.js";
import { el, patch } from "./elements.js";

/** @import { Content } from "./elements.js" */

/** @typedef {{text: string, isBad?: boolean, action?: [label: string, act: () => unknown]}} Notice */

const NOTICE_MILLISECONDS = 8000;
const MOST_NOTICES = 3;
const SECOND_CLICK_MILLISECONDS = 600;

/** @type {Map<Element, () => Content>} */
const roots = new Map();
/** @type {Notice[]} */
let notices = [];
/** @type {WeakSet<Notice>} those that say why some work failed */
const failures = new WeakSet();
let isDrawDue = false;

/** Has everything drawn again, once the work in hand is done. */
export function redraw() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    const focused = document.activeElement;
    for (const [host, view] of roots) patch(host, view());
    // An element that is moved loses the keyboard.
    if (focused instanceof HTMLElement && focused.isConnected && document.activeElement === document.body)
      focused.focus();
  });
}

/** @type {(host: Element, view: () => Content) => void} */
export function mount(host, view) {
  roots.set(host, view);
  redraw();
}

/**
 * Shows a notice, and returns a function that takes it away. A bad one stays until it is dealt with.
 * @param {Notice} notice
 */
export function notify(notice) {
  const dismiss = () => dismissNotice(notice);
  notices = [...notices.filter((other) => other.text !== notice.text && other.isBad), notice].slice(-MOST_NOTICES);
  if (!notice.isBad) setTimeout(dismiss, NOTICE_MILLISECONDS);
  redraw();
  return dismiss;
}

/** @param {Notice} notice */
function dismissNotice(notice) {
  notices = notices.filter((other) => other !== notice);
  redraw();
}

/** @param {unknown} error */
export const causeOf = (error) => asSentence(messageOf(error));

/**
 * Does the work, and redraws. If it fails, a notice gives the cause; and a way to try again, unless it was refused.
 * The notice of a refusal goes once other work succeeds.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  const refusals = notices.filter((notice) => failures.has(notice) && !notice.action);
  try {
    const result = work();
    redraw();
    await result;
    refusals.forEach(dismissNotice);
  } catch (error) {
    const isRefusal = error instanceof Error && error.name === "Refusal";
    /** @type {Notice} */
    const notice = { text: causeOf(error), isBad: true };
    if (!isRefusal) notice.action = ["Try again", () => attempt(work)];
    failures.add(notice);
    notify(notice);
  }
  redraw();
}

/** Takes away the dialogs, and the notices of failed work, of a view that has been left. */
export function clearOverlays() {
  notices = notices.filter((notice) => !failures.has(notice));
  for (const host of roots.keys()) if (host instanceof HTMLDialogElement) host.close();
}

/** Keeps the second half of a double click from what lay under a dialog. */
function ignoreSecondClick() {
  /** @param {MouseEvent} event */
  const ignore = (event) => event.detail > 1 && (event.stopPropagation(), event.preventDefault());
  addEventListener("click", ignore, { capture: true, signal: AbortSignal.timeout(SECOND_CLICK_MILLISECONDS) });
}

/** Returns the notices. Under a dialog they could not be reached, so the topmost has them. */
export function noticeBoard(/** @type {Element} */ host) {
  /** @param {Notice} notice */
  const shown = (notice) => {
    const [label, act] = notice.action ?? [];
    const onclick = () => (dismissNotice(notice), act?.());
    return el(
      "div",
      { key: notice.text, class: notice.isBad ? "notice bad" : "notice", role: notice.isBad ? "alert" : "status" },
      el("span", {}, notice.text),
      act && el("button", { type: "button", onclick }, label),
      el("button", { type: "button", "aria-label": "Dismiss", onclick: () => dismissNotice(notice) }, "✕"),
    );
  };
  return el("div", { class: "notices" }, [...roots.keys()].at(-1) === host && notices.map(shown));
}

/**
 * Shows a dialog, and resolves to what its view closes it with; or to undefined, if the user does.
 * @template T
 * @param {string} title
 * @param {(close: (result: T) => void) => Content} view
 * @returns {Promise<T | undefined>}
 */
export function inDialog(title, view) {
  const node = document.body.appendChild(document.createElement("dialog"));
  node.ariaLabel = title;
  return new Promise((resolve) => {
    /** @param {T} [result] */
    const close = (result) => {
      node.close();
      roots.delete(node);
      node.remove();
      ignoreSecondClick();
      resolve(result);
      redraw();
    };
    const closer = el("button", { type: "button", "aria-label": "Close", onclick: () => close() }, "✕");
    const whole = () => [el("div", { class: "bar" }, el("h2", {}, title), closer), view(close), noticeBoard(node)];
    node.onclose = () => close();
    mount(node, whole);
    patch(node, whole());
    node.showModal();
  });
}
