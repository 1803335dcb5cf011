// Playing a number puzzle or a tiling: pick a piece, turn it, and lay it.

import { least, sum } from "../lists.js";
import {
  button,
  claimDrags,
  focusOn,
  hasModifier,
  html,
  refill,
  svg,
  withArrowKeys,
  withAttributes,
} from "../player/dom.js";
import { History } from "../player/history.js";
import { storedList } from "../player/memory.js";
import {
  COMPASS,
  flipped,
  inReadingOrder,
  minus,
  placeOf,
  plus,
  pointOf,
  shapeKey,
  shapeOf,
  sizeOf,
  turned,
} from "../shapes.js";
import { PIECE_TINTS } from "../tables.js";
import { pieceLabel, pieceScore, totalScore } from "./numbers.js";
import { numberRules } from "./rules.js";

/** @import { Board, Fact, Seat } from "../player/types.js" */
/** @import { Point, Shape } from "../shapes.js" */
/** @import { NumberPuzzle, Patches } from "./numbers.js" */

/** @param {number} piece */
const tintOf = (piece) => PIECE_TINTS[piece % PIECE_TINTS.length];

/** @param {number} number */
const withCommas = (number) => number.toLocaleString("en");

/**
 * Returns the square by which a piece is held: its most central one.
 * @param {Shape} shape
 */
const gripOf = (shape) =>
  least(shape, (square) => sum(shape.map((other) => Math.hypot(...minus(other, square)) ** 2))) ?? shape[0];

/** @type {(shape: Shape, tint: string, grip: Point | null) => SVGElement} */
function piecePicture(shape, fill, grip) {
  const side = Math.max(...sizeOf(shape));
  const [left, top] = sizeOf(shape).map((own) => (own - side) * 7);
  const squares = shape.map(([x, y]) => svg("rect", { x: 14 * x, y: 14 * y, width: 13, height: 13, rx: 2, fill }));
  const mark = grip && svg("circle", { cx: 14 * grip[0] + 6.5, cy: 14 * grip[1] + 6.5, r: 3 });
  return svg(
    "svg",
    { viewBox: `${left} ${top} ${14 * side} ${14 * side}`, width: 14 * side, "aria-hidden": true },
    squares,
    mark,
  );
}

/**
 * Returns the patches with these cells under a free piece of their shape, if there is one and they are free too.
 * @type {(puzzle: NumberPuzzle, patches: Patches, cells: string[], wanted?: number) => Patches}
 */
function withPatch({ ways, numberAt }, patches, cells, wanted = -1) {
  if (!cells.length || cells.some((cell) => !numberAt.has(cell) || patches.flat().includes(cell))) return patches;
  const squares = cells.map(pointOf).sort(inReadingOrder);
  const free = [...ways.keys()].filter(
    (piece) => !patches[piece].length && ways[piece].includes(shapeKey(shapeOf(squares))),
  );
  return free.length ? patches.with(free.includes(wanted) ? wanted : free[0], squares.map(placeOf)) : patches;
}

/** @type {(puzzle: NumberPuzzle, seat: Seat) => Board} */
export function numberBoard(puzzle, seat) {
  const { numberAt, pieces, target } = puzzle;
  const isScored = puzzle.family === "polyomino";
  /** @type {(saved: (part: string) => unknown) => {moves: Patches}} */
  const restore = (saved) => ({
    moves: storedList(saved("moves"))
      .map((cells) => storedList(cells).map(String))
      .reduce(
        (patches, cells, piece) => withPatch(puzzle, patches, cells, piece),
        pieces.map(() => /** @type {string[]} */ ([])),
      ),
  });
  const history = new History(restore, seat);
  const shapes = [...pieces]; // as each is turned now
  /** @type {{piece: number, grip: Point} | null} */
  let held = null;
  /** @type {string | null} the cell under the pointer or the keyboard */
  let over = null;
  /** @type {string | null} the cell from which the press in hand lifted a piece */
  let liftedAt = null;
  let redraw = () => {};

  /** @param {string} cell */
  const ownerOf = (cell) => history.state.moves.findIndex((cells) => cells.includes(cell));
  /** @param {string[]} cells */
  const fits = (cells) => cells.every((cell) => numberAt.has(cell) && ownerOf(cell) < 0);

  /** Returns where the held piece would lie: by its grip if it fits so, or else as nearly so as it does. */
  function ghost() {
    if (!held || !over) return [];
    const [{ piece, grip }, at] = [held, pointOf(over)];
    /** @param {Point} square */
    const heldBy = (square) => shapes[piece].map((each) => placeOf(plus(minus(each, square), at)));
    const grips = shapes[piece].filter((square) => fits(heldBy(square)));
    return heldBy(least(grips, (square) => Math.hypot(...minus(square, grip))) ?? grip);
  }

  /** @type {(piece: number, cell?: string) => void} */
  function lift(piece, cell) {
    const cells = history.state.moves[piece];
    if (cells.length) shapes[piece] = shapeOf(cells.map(pointOf));
    held = { piece, grip: cell ? shapes[piece][cells.indexOf(cell)] : gripOf(shapes[piece]) };
    history.commit({ moves: history.state.moves.with(piece, []) });
    redraw();
  }

  /** @param {Patches} moves */
  function setMoves(moves) {
    held = null;
    history.commit({ moves });
    const isFull = moves.every((cells) => cells.length);
    if (isFull || (isScored && totalScore(puzzle, moves) >= (target ?? Infinity))) seat.submit();
  }

  function lay() {
    if (!held || !over) return;
    if (fits(ghost())) setMoves(withPatch(puzzle, history.state.moves, ghost(), held.piece));
    else seat.say(`${pieceLabel(held.piece)} does not fit there${puzzle.turn ? " this way round" : ""}.`);
  }

  /** @param {(shape: Shape) => Shape} how */
  function reorient(how) {
    if (!held) return seat.say("Pick a piece first.");
    shapes[held.piece] = how(shapes[held.piece]);
    held.grip = gripOf(shapes[held.piece]);
    redraw();
  }

  /** @param {string | null} cell */
  function hover(cell) {
    if (over === cell) return;
    over = cell;
    redraw();
  }

  const cells = new Map(
    [...numberAt].map(([cell, number]) => {
      const [x, y] = pointOf(cell);
      /** @param {MouseEvent} event */
      const pressByKey = (event) => {
        if (event.detail) return;
        over = cell;
        if (ownerOf(cell) >= 0) return lift(ownerOf(cell), cell);
        lay();
        if (!held) focusOn(tray, ".piece:not(.laid)");
      };
      const attributes = { "data-at": cell, "--x": x + 1, "--y": y + 1, onfocus: () => hover(cell) };
      return [cell, button(isScored && html("span", {}, String(number)), pressByKey, attributes)];
    }),
  );
  const [across, down] = sizeOf([...numberAt.keys()].map(pointOf));
  const field = withArrowKeys(html("div", { class: "cells", "--across": across, "--down": down }, [...cells.values()]));

  /** @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    const { left, top, width, height } = field.getBoundingClientRect();
    const cell = placeOf([
      Math.floor(((clientX - left) / width) * across),
      Math.floor(((clientY - top) / height) * down),
    ]);
    return numberAt.has(cell) ? cell : null;
  }

  const tray = html("div", { class: "tray" });
  const trayButtons = pieces.map((_, piece) => {
    /** @param {MouseEvent} event */
    const pick = (event) => {
      if (event.detail && held?.piece === piece) return puzzle.turn && reorient(turned);
      lift(piece);
      if (!event.detail) focusOn(field, '[tabindex="0"]');
    };
    return tray.appendChild(button("", pick, { "data-start": true }));
  });
  const [total, meter] = [html("strong"), html("progress", { max: target, "aria-label": "Score" })];
  const node = html(
    "div",
    { class: "numbers" },
    isScored && html("div", { class: "score" }, total, target !== null && meter),
    field,
    tray,
  );

  field.addEventListener("pointerdown", (event) => {
    hover(cellUnder(event));
    liftedAt = over !== null && ownerOf(over) >= 0 ? over : null;
    if (liftedAt) lift(ownerOf(liftedAt), liftedAt);
  });
  field.addEventListener("pointermove", (event) => hover(cellUnder(event)));
  field.addEventListener("pointerleave", () => hover(null));
  field.addEventListener("pointerup", (event) => {
    hover(cellUnder(event));
    if (over !== liftedAt && event.button === 0) lay();
  });
  claimDrags(field, () => held !== null);
  // A piece can be dragged from the tray, as well as picked.
  tray.addEventListener("pointerleave", (event) => {
    const piece = trayButtons.findIndex((each) => each.matches(":active"));
    liftedAt = null;
    if (event.buttons === 1 && piece >= 0) lift(piece);
  });
  node.addEventListener("keydown", (event) => {
    const key = hasModifier(event) ? "" : event.key.toLowerCase();
    if (key === "r" && puzzle.turn) reorient(turned);
    if (key === "f" && puzzle.flip) reorient(flipped);
    if (key === "escape") [held] = [null, focusOn(tray, '[aria-pressed="true"]')];
    redraw();
  });

  /** @type {Board["draw"]} */
  function draw(marks, faults) {
    redraw = () => draw(marks, faults);
    const { moves } = history.state;
    if (held && moves[held.piece].length) held = null; // as after an undo
    const [under, blamed] = [ghost(), faults.flatMap((fault) => fault.places)];
    const [found, doubted] = [marks.facts, marks.rival].map((facts = []) => facts.flatMap(([, at]) => at.split(" ")));
    const isHinting = Object.keys(marks).length > 0;
    for (const [cell, box] of cells) {
      const owner = ownerOf(cell);
      const joined = Object.keys(COMPASS).filter(
        (side) => owner >= 0 && ownerOf(placeOf(plus(pointOf(cell), COMPASS[side]))) === owner,
      );
      const mark =
        found.includes(cell) || marks.focus?.includes(cell)
          ? "found"
          : !found.length && doubted.includes(cell)
            ? "rival"
            : "";
      withAttributes(box, {
        class: ["cell", ...joined, mark, blamed.includes(cell) ? "fault" : ""].join(" "),
        "--tint": owner >= 0 ? tintOf(owner) : held && under.includes(cell) ? tintOf(held.piece) : null,
        "data-ghost": under.includes(cell) && (fits(under) ? "fits" : "misfit"),
        "data-label": isHinting ? cell : moves[owner]?.[0] === cell && pieceLabel(owner),
        "aria-label": `${isScored ? numberAt.get(cell) : "Cell"} at ${cell}${owner < 0 ? "" : `, under ${pieceLabel(owner)}`}`,
      });
    }
    trayButtons.forEach((each, piece) => {
      const [isHeld, isLaid] = [held?.piece === piece, moves[piece].length > 0];
      const score =
        isScored && (isLaid || (isHeld && under.length && fits(under)))
          ? pieceScore(puzzle, isLaid ? moves[piece] : under)
          : null;
      const look = JSON.stringify([shapes[piece], isHeld && held?.grip, score]);
      withAttributes(each, {
        class: `piece ${isLaid ? "laid" : ""}`,
        "aria-pressed": isHeld,
        "aria-label": `Piece ${pieceLabel(piece)}`,
      });
      if (each.dataset.look === look) return; // a press is lost if what it began on is replaced
      each.dataset.look = look;
      refill(
        each,
        piecePicture(shapes[piece], tintOf(piece), isHeld && held ? held.grip : null),
        `${pieceLabel(piece)} ${score === null ? "" : withCommas(score)}`,
      );
    });
    field.classList.toggle("holding", held !== null);
    meter.value = totalScore(puzzle, moves);
    total.textContent = `Score ${withCommas(totalScore(puzzle, moves))}${target === null ? "" : ` of ${withCommas(target)}`}`;
  }

  /** @returns {Fact[]} */
  const facts = () =>
    history.state.moves.flatMap((own, piece) => (own.length ? [[pieceLabel(piece), own.join(" "), true]] : []));
  return {
    node,
    draw,
    facts,
    history,
    rules: numberRules(puzzle),
    tools: [
      ...(puzzle.turn ? [button("Turn", () => reorient(turned), { title: "Turn (R)" })] : []),
      ...(puzzle.flip ? [button("Flip", () => reorient(flipped), { title: "Flip (F)" })] : []),
      ...(isScored && target === null ? [button("Check", seat.submit)] : []),
    ],
    controls:
      "Pick a piece and then the cell for its dotted square, or drag it there. Pick a laid piece to lift it." +
      ` Keys: Enter picks and lays, the arrows move${puzzle.turn ? ", R turns" : ""}${puzzle.flip ? ", F flips" : ""}.`,
    answer: () => history.state.moves,
    shows: ([, at]) => facts().some((own) => own[1] === at),
    take(taken) {
      const labels = pieces.map((_, piece) => pieceLabel(piece));
      const laid = taken.filter(([, , holds]) => holds);
      setMoves(
        laid.reduce(
          (moves, [what, at]) => withPatch(puzzle, moves, at.split(" "), labels.indexOf(what)),
          history.state.moves,
        ),
      );
    },
    shortfall(isJudged) {
      const score = totalScore(puzzle, history.state.moves);
      if (!isScored || (target === null ? isJudged : score >= target)) return "";
      if (target === null)
        return `That scores ${withCommas(score)}, but this record does not say what the best score is. Its players' copy would.`;
      return `That scores ${withCommas(score)}, and ${withCommas(target)} can be reached.`;
    },
  };
}
