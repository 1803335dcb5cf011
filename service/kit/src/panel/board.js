// Playing a panel: its line, and notes on its edges and cells.

import {
  ARROW_SIGNS,
  ARROW_STEPS,
  button,
  hasModifier,
  pointerIn,
  refill,
  svg,
  wantsLessMotion,
  withAttributes,
} from "../player/dom.js";
import { History } from "../player/history.js";
import { storedFacts, storedList } from "../player/memory.js";
import { Canvas } from "./canvas.js";
import { placesAlong } from "./line.js";
import { badgeAt, factsPicture, hintPictures, ringsAround, spotsOf } from "./marks.js";
import { discsAt, linePictures, panelPicture } from "./picture.js";
import { panelRules } from "./rules.js";
import { traceOn } from "./tracing.js";
import { Track } from "./track.js";

/** @import { Board, Fact, Seat } from "../player/types.js" */
/** @import { Panel } from "./panel.js" */

const GLIDE_MILLISECONDS = 110;
const PANEL_CONTROLS =
  "Click a start, move, and click again; or drag. A finger can also steer the line from anywhere on the panel." +
  " Keys: arrows draw, Backspace goes back, Escape clears, and Enter picks a start or ends the line." +
  " With Notes on (N), pick an edge to cross it off or mark it, or a cell to shade it.";

/**
 * Returns what a part-drawn line says, in order, as `moves` in `puzzles/witness/describe.py` does; then its twin's.
 * @type {(panel: Panel, path: number[]) => Fact[]}
 */
function lineFacts({ geometry, starts, ends, mirror }, path) {
  const { names } = geometry;
  const tips = [...starts, ...ends].flatMap((tip) => [tip, mirror?.[tip]]);
  /** @type {(spots: number[]) => string[][]} */
  const along = (spots) =>
    spots.flatMap((spot, index) => {
      const [edge, node] = geometry.isEdge(spot) ? [spot, spots[index - 1]] : [spots[index - 1], spot];
      return [
        ...(index ? [] : [["tip", names[spot]]]),
        ...(edge === spot ? [["line", names[spot]]] : []),
        ...(index && tips.includes(edge) ? [["half", `${names[edge]} ${names[node]}`]] : []),
      ];
    });
  const start = path.slice(0, 1).map((spot) => ["start", names[spot]]);
  const twin = mirror ? path.map((spot) => mirror[spot]) : [];
  return [...start, ...along(path), ...along(twin)].map(([what, at]) => [what, at, true]);
}

/** @type {(panel: Panel, seat: Seat) => Board} */
export function panelBoard(panel, seat) {
  const { geometry, starts, ends, mirror } = panel;
  const canvas = new Canvas(panel);
  const track = new Track(canvas);
  const [noted, ink, over, guides] = [svg("g"), svg("g"), svg("g"), svg("g", { class: "guides" })];
  const node = panelPicture(canvas, [noted, ink], [over, guides], seat.extras.glyphs);
  /** @param {number[]} path */
  const namesOf = (path) => path.map((spot) => geometry.names[spot]);
  /** @type {History<{moves: string[], notes: Fact[]}>} */
  const history = new History(
    (saved) => ({ moves: namesOf(track.restored(storedList(saved("moves")))), notes: storedFacts(saved("notes")) }),
    seat,
  );
  const line = () => spotsOf(canvas, history.state.moves);
  const notable = [...geometry.edges.filter((edge) => !track.barred.has(edge)), ...geometry.cells];
  let [isNoting, cursor, frame] = [false, notable[0], 0];
  let shown = { route: line(), reach: line().length - 1 };

  /** @type {(route: number[], reach: number) => void} */
  function show(route, reach) {
    cancelAnimationFrame(frame);
    shown = { route, reach };
    refill(ink, linePictures(canvas, route, reach));
  }

  /**
   * Shows the path. If it only adds to the line that is shown, or takes from it, the head glides there.
   * @param {number[]} path
   */
  function glideTo(path) {
    const [short, route] = path.length < shown.route.length ? [path, shown.route] : [shown.route, path];
    const [from, to, began] = [shown.reach, path.length - 1, performance.now()];
    if (!short.length || short.some((spot, index) => spot !== route[index]) || wantsLessMotion()) return show(path, to);
    const advance = () => {
      const share = (performance.now() - began) / GLIDE_MILLISECONDS;
      if (share >= 1 || from === to) return show(path, to);
      show(route, from + (to - from) * share);
      frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @type {(path: number[], mayEnd: boolean) => void} */
  function setLine(path, mayEnd) {
    history.commit({ moves: namesOf(path) });
    glideTo(path);
    if (mayEnd && ends.includes(path[path.length - 1])) seat.submit();
  }

  const dropGesture = traceOn(node, track, {
    path: () => (isNoting ? null : line()),
    show(route, reach) {
      if (over.firstChild) seat.say(""); // a hint or a fault is about the line as it was
      show(route, reach);
    },
    finish: setLine,
  });

  /** @param {Fact[]} facts */
  const withNotes = (facts) => [
    ...history.state.notes.filter(([what, at]) => facts.every((fact) => fact[0] !== what || fact[1] !== at)),
    ...facts,
  ];

  /**
   * Changes a spot's note to the next of: no (or dark), yes (or light), and none.
   * @param {number} spot
   */
  function cycleNote(spot) {
    const [at, { notes }] = [geometry.names[(cursor = spot)], history.state];
    const what = geometry.isCell(spot) ? "shade" : "line";
    const old = notes.find((note) => note[0] === what && note[1] === at);
    history.commit({ notes: old?.[2] ? notes.filter((note) => note !== old) : withNotes([[what, at, Boolean(old)]]) });
  }

  function toggleNotes() {
    notesButton.ariaPressed = String((isNoting = !isNoting));
    drawGuides();
  }

  /** Shows what the keys would do: the cursor for notes, or on a street panel the key for each way on. */
  function drawGuides() {
    const path = line();
    const moves = geometry.grid || !path.length ? [] : track.keyMoves(path).filter((move) => move.spot !== path.at(-2));
    const keys = moves.map(({ spot, keys: [key] }) => badgeAt(canvas, spot, ARROW_SIGNS[key] ?? key));
    refill(guides, isNoting ? ringsAround(canvas, [cursor], "hinted") : keys);
  }

  /**
   * Returns whether the key was one for notes.
   * @param {string} key
   */
  function noteByKey(key) {
    if (key === "Enter") cycleNote(cursor);
    if (!ARROW_STEPS[key]) return key === "Enter";
    cursor = canvas.nextOf(notable, cursor, ARROW_STEPS[key]);
    drawGuides();
    return true;
  }

  /**
   * Returns whether the key was one for the line.
   * @param {string} key
   */
  function drawByKey(key) {
    if (!ARROW_STEPS[key] && !/^(\d|Enter|Escape|Backspace)$/.test(key)) return false;
    const drawn = dropGesture() ?? line();
    const path = drawn.length ? drawn : starts.slice(0, 1);
    const move = track.keyMoves(path).find(({ keys }) => keys.includes(key));
    if (key === "Escape" || (key === "Backspace" && !move)) setLine([], false);
    else if (key !== "Enter") {
      // The line may be on its way to another end, unless there is none.
      const isLastEnd = ends.every((end) => move?.path.includes(end) || move?.path.includes(mirror?.[end] ?? -1));
      setLine(move?.path ?? path, Boolean(move) && (isLastEnd || !track.waysOn(move?.path ?? path).length));
    } else if (drawn.length > 1 || (starts.length === 1 && drawn.length)) setLine(drawn, true);
    else setLine([starts[(starts.indexOf(drawn[0]) + 1) % starts.length]], false);
    return true;
  }

  withAttributes(node, {
    "data-start": true,
    tabindex: 0,
    role: "application",
    "aria-label": "The panel. Arrow keys draw the line.",
    "--cells": canvas.size[0] / 100,
    /** @param {MouseEvent} event */
    onclick(event) {
      const spot = isNoting ? canvas.nearest(notable, pointerIn(node, event), 90) : undefined;
      if (spot !== undefined) cycleNote(spot);
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const key = event.key === " " ? "Enter" : event.key;
      if (hasModifier(event)) return;
      if (key.toLowerCase() === "n") toggleNotes();
      else if ((isNoting ? noteByKey : drawByKey)(key)) event.preventDefault();
    },
  });
  const notesButton = button("Notes", toggleNotes, { "aria-pressed": false, title: "Notes (N)" });

  const facts = () => [...lineFacts(panel, line()), ...history.state.notes.filter(([what]) => what !== "shade")];

  return {
    node,
    history,
    facts,
    tools: [notesButton],
    controls: PANEL_CONTROLS + (geometry.grid ? "" : " Each way on shows the key that takes it."),
    rules: panelRules(panel, seat.extras.rules ?? {}),
    lastHint: "If your notes hold the whole line, draw it.",
    answer: () => placesAlong(geometry, line()),
    shows: (fact) => facts().some((own) => String(own) === String(fact)),
    take: (taken) => history.commit({ notes: withNotes(taken) }),
    draw(marks, faults) {
      const faulty = spotsOf(
        canvas,
        faults.flatMap((fault) => fault.places),
      );
      const pulses = line().length ? [] : starts.flatMap((start) => discsAt(canvas, start, 26, "pulse"));
      refill(noted, factsPicture(canvas, history.state.notes, "noted"), pulses);
      refill(over, hintPictures(canvas, marks), ringsAround(canvas, faulty, "fault"));
      drawGuides();
      if (!node.classList.contains("tracing")) glideTo(line());
    },
  };
}
