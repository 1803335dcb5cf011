// Walking on a map of squares: by keys, by a pad of arrows, by a swipe, or by picking where to go.

import {
  ARROW_SIGNS,
  ARROW_STEPS,
  button,
  claimDrags,
  hasModifier,
  html,
  pointerIn,
  svg,
  wantsLessMotion,
  withAttributes,
} from "../player/dom.js";
import { minus, placeOf, pointOf } from "../shapes.js";

/** @import { Attributes, Child } from "../player/dom.js" */
/** @import { Point } from "../shapes.js" */

/**
 * @typedef {object} Walker
 * @property {() => string} here
 * @property {(step: Point) => boolean} step returns whether the walk may go on
 * @property {(square: string) => string[]} walkTo returns the squares to step on, when this one is picked
 */

export const WALKING_CONTROLS =
  "Walk with the arrow keys or WASD, the arrow buttons or a swipe; or pick a square to walk there.";
const STEP_MILLISECONDS = 55;
const SWIPE_PIXELS = 24;

/** @type {Record<string, string>} */
const LETTER_ARROWS = { w: "ArrowUp", a: "ArrowLeft", s: "ArrowDown", d: "ArrowRight" };

/**
 * Returns one path that fills these squares, each one unit across.
 * @type {(squares: Iterable<string>, kind: string, inset?: number) => SVGElement}
 */
export function squaresPicture(squares, kind, inset = 0) {
  const side = 1 - 2 * inset;
  const d = [...squares].map((square) => `M${square}m${inset} ${inset}h${side}v${side}h${-side}z`).join("");
  return svg("path", { d, class: kind });
}

/**
 * Returns the thing, which now slides to this square.
 * @template {SVGElement} T
 * @param {T} thing
 * @param {string} square
 */
export function movedTo(thing, square) {
  const [x, y] = pointOf(square);
  return withAttributes(thing, { "--x": `${x}px`, "--y": `${y}px`, "data-square": square });
}

/** @type {(kind: string, label: Child, attributes?: Attributes) => SVGGElement} */
export const tileOf = (kind, label, attributes = {}) =>
  svg(
    "g",
    { class: `tile ${kind}` },
    svg("rect", { x: 0.06, y: 0.06, width: 0.88, height: 0.88, rx: 0.14, ...attributes }),
    // Browsers set very small type badly, so it is set large and scaled down.
    svg("text", { transform: "translate(.5 .66) scale(.02)" }, label),
  );

export const walkerPicture = () =>
  svg(
    "g",
    { class: "tile walker" },
    svg("path", { d: "M.18 .92Q.18 .46 .5 .46T.82 .92z" }),
    svg("circle", { cx: 0.5, cy: 0.3, r: 0.2 }),
  );

/**
 * Makes the picture steer the walker. `ground` is its part whose units are squares.
 * Returns the pad of arrows, and a function that walks to a square.
 * @param {SVGSVGElement} picture
 * @param {SVGGraphicsElement} ground
 * @param {Walker} walker
 */
export function steer(picture, ground, walker) {
  let timer = 0;
  let hasKeyBegunHere = false; // one that is still held from the last map would push blocks unseen
  /** @type {PointerEvent | null} */
  let press = null;

  /** @param {string[]} squares */
  function follow([next, ...rest]) {
    clearTimeout(timer);
    const step = next && minus(pointOf(next), pointOf(walker.here()));
    if (!step || Math.hypot(...step) !== 1 || !picture.isConnected || !walker.step(step)) return;
    timer = setTimeout(follow, wantsLessMotion() ? 0 : STEP_MILLISECONDS, rest);
  }

  /** @param {Point} step */
  function stepOnce(step) {
    clearTimeout(timer);
    walker.step(step);
  }

  claimDrags(picture);
  withAttributes(picture, {
    tabindex: 0,
    role: "application",
    "data-start": true,
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const step = ARROW_STEPS[LETTER_ARROWS[event.key.toLowerCase()] ?? event.key];
      if (!step || hasModifier(event)) return;
      event.preventDefault();
      if ((hasKeyBegunHere ||= !event.repeat)) stepOnce(step);
    },
    /** @param {PointerEvent} event */
    onpointerdown: (event) => (press = event.button === 0 ? event : null),
    /** @param {PointerEvent} event */
    onpointerup(event) {
      if (!press) return;
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      press = null;
      if (Math.hypot(dx, dy) > SWIPE_PIXELS)
        stepOnce(Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy)]);
      else follow(walker.walkTo(placeOf(/** @type {Point} */ (pointerIn(ground, event).map(Math.floor)))));
    },
  });
  const arrows = Object.entries(ARROW_STEPS).map(([key, step]) =>
    button(ARROW_SIGNS[key], () => stepOnce(step), {
      class: key,
      "aria-label": `Step ${key.slice(5).toLowerCase()}`,
      tabindex: -1,
    }),
  );
  return {
    pad: html("div", { class: "arrows" }, arrows),
    /** @param {string} square */
    walkTo: (square) => follow(walker.walkTo(square)),
  };
}
