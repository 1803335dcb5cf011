// Drawing a line by mouse or touch.
//
// With a mouse, as in the game, a click starts the line and another ends it; or hold and drag. A finger drags from the
// start or the line, or steers the line's head from anywhere else, so that it hides nothing. A mere tap loses nothing.

import { claimDrags, pointerIn } from "../player/dom.js";
import { minus, plus } from "../shapes.js";
import { lengthOf, times } from "./canvas.js";

/** @import { Point } from "../shapes.js" */
/** @import { Track } from "./track.js" */

/**
 * @typedef {object} Pen
 * @property {() => number[] | null} path returns the line so far, or null if pointers are not to draw now
 * @property {(route: number[], reach: number) => void} show
 * @property {(path: number[], hasMoved: boolean) => void} finish
 */

const [GRAB_LINE, GRAB_START, TAP, LEASH] = [40, 70, 14, 70]; // distances in the picture

/**
 * Makes the picture follow pointers. Returns a function that drops the gesture in hand and returns its path, if any.
 * @type {(picture: SVGSVGElement, track: Track, pen: Pen) => () => number[] | undefined}
 */
export function traceOn(picture, track, pen) {
  const { canvas } = track;
  /** @type {{path: number[], from: Point, offset: Point | null, hasMoved: boolean, pointer: number} | null} */
  let gesture = null;

  const keep = () => end(true);

  function drop() {
    const path = gesture?.path;
    gesture = null;
    picture.classList.remove("tracing");
    removeEventListener("pagehide", keep);
    return path;
  }

  /** @param {boolean} isKept */
  function end(isKept) {
    const [hasMoved, before] = [Boolean(gesture?.hasMoved), pen.path() ?? []];
    const path = drop();
    if (path) pen.finish(isKept || !before.length ? path : before, hasMoved && isKept);
  }

  picture.addEventListener("pointerdown", (event) => {
    if (gesture) return end(event.button === 0 && event.pointerId === gesture.pointer);
    const [line, from] = [pen.path(), pointerIn(picture, event)];
    if (!line || event.button !== 0) return;
    const held = canvas.nearest(line.toReversed(), from, GRAB_LINE);
    const start = canvas.nearest(canvas.panel.starts, from, GRAB_START);
    const isSteered = held === undefined && start === undefined;
    if (isSteered && (!line.length || event.pointerType === "mouse")) return;
    const path = held !== undefined ? line.slice(0, line.indexOf(held) + 1) : start !== undefined ? [start] : line;
    const offset = isSteered ? minus(canvas.points[path[path.length - 1]], from) : null;
    gesture = { path, from, offset, hasMoved: false, pointer: event.pointerId };
    picture.classList.add("tracing");
    addEventListener("pagehide", keep);
    picture.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse" || !line.length) pen.show(path, path.length - 1);
  });

  picture.addEventListener("pointermove", (event) => {
    if (event.pointerId !== gesture?.pointer) return;
    const point = pointerIn(picture, event);
    gesture.hasMoved ||= lengthOf(minus(point, gesture.from)) > TAP;
    if (!gesture.hasMoved) return;
    const aim = plus(point, gesture.offset ?? [0, 0]);
    const { path, route, reach } = track.slid(gesture.path, aim);
    gesture.path = path;
    pen.show(route, reach);
    // A finger that has pushed against a wall need not come all the way back before the line answers.
    const slack = canvas.toward(path[path.length - 1], aim);
    if (gesture.offset && lengthOf(slack) > LEASH) {
      gesture.offset = minus(gesture.offset, times(slack, 1 - LEASH / lengthOf(slack)));
    }
  });

  picture.addEventListener("pointerup", (event) => {
    if (event.pointerId === gesture?.pointer && (gesture.hasMoved || event.pointerType !== "mouse"))
      end(gesture.hasMoved);
  });
  picture.addEventListener("pointercancel", () => end(false));
  picture.addEventListener("blur", keep);
  picture.addEventListener("contextmenu", (event) => event.preventDefault());
  claimDrags(picture);
  return drop;
}
