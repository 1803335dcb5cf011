// Building elements. Strings only ever become text, so a user's words cannot become markup.

import { PLAYER_CSS } from "../tables.js";

/** @import { Point } from "../shapes.js" */

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @type {Record<string, Point>} */
export const ARROW_STEPS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** @type {Record<string, string>} */
export const ARROW_SIGNS = { ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓", ArrowLeft: "←" };

/** @param {(Child | Child[])[]} children */
const present = (children) => children.flat().flatMap((child) => child || []);

/**
 * Returns the node, with these attributes. "onclick" adds a listener, and "--name" sets a CSS variable.
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {Attributes} attributes
 */
export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) node.style.setProperty(name, String(value ?? ""));
    else if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, String(value));
    else if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = withAttributes(document.createElement(tag), attributes);
  node.append(...present(children));
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...present(children));
  return node;
}

/** @type {(label: Child | Child[], onclick: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @param {Node} node */
export const focusedNear = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement ?? null;

/**
 * Replaces a node's children. If the keyboard was on one of them, it goes to the new one with the same `data-key`.
 * @param {Element} host
 * @param {(Child | Child[])[]} children
 */
export function refill(host, ...children) {
  const focused = focusedNear(host);
  const key = host.contains(focused) && focused?.getAttribute("data-key");
  host.replaceChildren(...present(children));
  if (key) focusOn(host, `[data-key="${CSS.escape(key)}"]`);
}

/** @type {(host: ParentNode, selector: string) => void} */
export function focusOn(host, selector) {
  /** @type {HTMLElement | null} */ (host.querySelector(selector))?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Returns the host, in which the arrow keys now move among the buttons whose `data-at` is "x,y". Tab stops at only one.
 * @template {HTMLElement} T
 * @param {T} host
 */
export function withArrowKeys(host) {
  const buttons = [...host.querySelectorAll("button")].filter((each) => each.dataset.at);
  const byPlace = new Map(buttons.map((each) => [each.dataset.at, each]));
  /** @param {EventTarget | null} stop */
  const stopAt = (stop) => buttons.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  stopAt(buttons[0]);
  for (const each of buttons) {
    const [x, y] = String(each.dataset.at).split(",").map(Number);
    each.addEventListener("focus", () => stopAt(each));
    each.addEventListener("keydown", (event) => {
      if (!ARROW_STEPS[event.key] || hasModifier(event)) return;
      event.preventDefault();
      const [dx, dy] = ARROW_STEPS[event.key];
      const ahead = buttons.map((_, far) => byPlace.get(`${x + (far + 1) * dx},${y + (far + 1) * dy}`));
      ahead.find(Boolean)?.focus();
    });
  }
  return host;
}

/**
 * Returns where the pointer is, in the picture's own units.
 * @type {(picture: SVGGraphicsElement, event: MouseEvent) => Point}
 */
export function pointerIn(picture, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * Keeps one finger's drag on the picture from becoming a fling, which would swallow the next tap.
 * @param {GlobalEventHandlers} picture
 */
export function claimDrags(picture, isWanted = () => true) {
  /** @param {TouchEvent} event */
  const claim = (event) => event.touches.length === 1 && isWanted() && event.cancelable && event.preventDefault();
  picture.addEventListener("touchmove", claim, { passive: false });
}

export const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Returns a new shadow root with the player's styles. A strict content security policy allows a sheet made so.
 * @param {HTMLElement} host
 */
export function styledShadow(host) {
  const [root, sheet] = [host.attachShadow({ mode: "open" }), new CSSStyleSheet()];
  sheet.replaceSync(PLAYER_CSS);
  root.adoptedStyleSheets = [sheet];
  return root;
}
