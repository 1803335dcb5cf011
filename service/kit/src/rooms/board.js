// Playing a riddle in its room: walk about, read the walls, and push the blocks onto the pads.

import { button, html, refill, svg, withAttributes } from "../player/dom.js";
import { storedList } from "../player/memory.js";
import { isObject } from "../records.js";
import { CROSS_OFF_CONTROLS, worksheetParts } from "../riddle/boards.js";
import { restoredWork, Worksheet } from "../riddle/worksheet.js";
import { minus, pointOf } from "../shapes.js";
import { PIECE_TINTS } from "../tables.js";
import { hopefulSquares, readRoom, squareBeside, squaresAround, tabletSquares, walksFrom } from "./room.js";
import { movedTo, squaresPicture, steer, tileOf, walkerPicture, WALKING_CONTROLS } from "./walking.js";

/** @import { Board, Seat } from "../player/types.js" */
/** @import { Riddle } from "../riddle/riddle.js" */
/** @import { Point } from "../shapes.js" */
/** @import { Room } from "./room.js" */

/** @typedef {{player: string, blocks: string[]}} Position the blocks are in the order of their set */

/**
 * Returns the stored position if it is a possible one, or else the first.
 * @type {(room: Room, stored: unknown) => Position}
 */
function restoredPosition({ door, floor, starts }, stored) {
  const { player, blocks } = isObject(stored) ? stored : {};
  const squares = [player, ...storedList(blocks)].map(String);
  const isOnFloor = squares.every((square, index) => floor.has(square) || (!index && square === door));
  const isWhole = isOnFloor && squares.length === starts.length + 1 && new Set(squares).size === squares.length;
  return isWhole ? { player: squares[0], blocks: squares.slice(1) } : { player: door, blocks: starts };
}

/**
 * Returns up to three letters for each name, which tell it from the others.
 * @param {string[]} names
 */
function shortNames(names) {
  const letters = names.map((name) => [...name.replace(/^(the|an?) /i, "")]);
  const shorts = letters.map(([first, ...rest]) => first.toUpperCase() + rest.slice(0, 2).join(""));
  return shorts.map((short, index) =>
    shorts.indexOf(short) === shorts.lastIndexOf(short) ? short : `${[...short][0]}${index + 1}`,
  );
}

/** @type {(riddle: Riddle, seat: Seat) => Board} */
export function roomBoard(riddle, seat) {
  const [names] = riddle.blocks;
  const room = readRoom(seat.record.room, names);
  /** @type {Worksheet<import("../riddle/worksheet.js").Work & {room: Position}>} */
  const sheet = new Worksheet(riddle, seat, (saved) => ({
    ...restoredWork(riddle, saved),
    room: restoredPosition(room, saved("room")),
  }));
  const { history } = sheet;
  const { list, gridOf, common } = worksheetParts(sheet, () => {});
  const exits = seat.exits?.squares.filter((square) => room.walls.includes(square)) ?? [];
  const tablets = tabletSquares(room, list.printed.length, exits);
  const hopeful = hopefulSquares(room);
  /** Which inscriptions have been read. Undo does not make a player forget one. */
  const read = new Set(storedList(seat.saved("read")));
  const answer = () => [room.pads.map((pad) => names[history.state.room.blocks.indexOf(pad)] ?? "")];

  /** @param {string} square */
  const isOpen = (square) =>
    (room.floor.has(square) || square === room.door || (exits.includes(square) && seat.isSolved())) &&
    !history.state.room.blocks.includes(square);

  function stuckWarning() {
    const stuck = names.find((_, block) => !hopeful.has(history.state.room.blocks[block]));
    return stuck === undefined || seat.isSolved() ? "" : `“${stuck}” can no longer reach a pad. Undo, or press Reset.`;
  }

  /** @param {number[]} indexes */
  function readOut(indexes) {
    for (const index of indexes) read.add(index);
    seat.changed({ read: [...read] });
    seat.say(indexes.map((index) => `${index + 1}. ${list.printed[index].text}`).join("\n"));
  }

  /** @param {string} square */
  const tabletsAt = (square) => [...tablets.keys()].filter((index) => tablets[index] === square);

  /** @param {Point} step */
  function walk(step) {
    const { player, blocks } = history.state.room;
    const next = squareBeside(player, step);
    const [pushed, beyond] = [blocks.indexOf(next), squareBeside(next, step)];
    if (pushed >= 0 && room.floor.has(beyond) && isOpen(beyond)) {
      history.commit({ room: { player: next, blocks: blocks.with(pushed, beyond) } });
      if (!answer()[0].includes("")) seat.submit();
      return true;
    }
    const isOutside = !room.floor.has(next) && !room.walls.includes(next) && player === room.door;
    if (isOutside) seat.exits?.back();
    else if (exits.includes(next) && isOpen(next)) seat.exits?.leave(next);
    else if (exits.includes(next)) seat.say("This door opens when the riddle is solved.");
    else if (tabletsAt(next).length) readOut(tabletsAt(next));
    else if (isOpen(next)) {
      history.commit({ room: { player: next, blocks } }, true);
      const unread = squaresAround(next)
        .flatMap(tabletsAt)
        .filter((index) => !read.has(index));
      if (unread.length) readOut(unread);
      return true;
    }
    return false;
  }

  /**
   * Returns the walk to a square, or up to a tablet. For a block in a straight line, it ends in a push.
   * @param {string} square
   */
  function walkTo(square) {
    const { player, blocks } = history.state.room;
    const walks = walksFrom(player, isOpen, (each) => !exits.includes(each));
    const beside = [...walks].find(([each]) => squaresAround(square).includes(each))?.[1];
    if (tabletsAt(square).length && !beside) readOut(tabletsAt(square)); // it can be seen over whatever is in the way
    const isInLine =
      minus(pointOf(square), pointOf(player)).includes(0) &&
      beside?.every((each) => minus(pointOf(each), pointOf(player)).includes(0));
    const endsOnIt = blocks.includes(square) ? isInLine : room.walls.includes(square);
    return walks.get(square) ?? (beside ? [...beside, ...(endsOnIt ? [square] : [])] : []);
  }

  const shorts = shortNames(names);
  /** @param {number} block */
  const blockTile = (block) => tileOf("crate", shorts[block], { fill: PIECE_TINTS[block % PIECE_TINTS.length] });
  const [crates, walker] = [names.map((_, block) => blockTile(block)), walkerPicture()];
  const plates = room.pads.map((square, pad) => movedTo(tileOf("plate", `${pad + 1}`), square));
  const stones = tablets.map((square, index) =>
    movedTo(tileOf("tablet", `${index + 1}`, { rx: 0.44 }), square ?? room.door),
  );
  const doors = exits.map((square) => movedTo(tileOf("door", ""), square));
  const ground = svg(
    "g",
    {},
    squaresPicture(room.walls, "wall"),
    squaresPicture([...room.floor, room.door, ...exits], "paving", 0.02),
  );
  ground.append(...plates, ...stones, ...doors, ...crates, walker);
  const picture = svg(
    "svg",
    { class: "map", viewBox: `0 0 ${room.size}`, "aria-label": "The room. Arrow keys walk." },
    ground,
  );
  const { pad, walkTo: goTo } = steer(picture, ground, { here: () => history.state.room.player, step: walk, walkTo });
  const readers = list.items.map((item, index) =>
    item.appendChild(button(`${index + 1}. Go and read it`, () => goTo(tablets[index]), { "data-reads": true })),
  );
  const [legend, plan] = [html("ul", { class: "legend" }), gridOf({ rows: [names], columns: [riddle.pads] })];
  const warning = html("p", { role: "alert" });
  const putBack = () => history.commit({ room: history.blank.room });

  return {
    ...common,
    answer,
    node: html(
      "div",
      { class: "riddle room" },
      picture,
      warning,
      html("div", { class: "beside" }, legend, pad),
      html("div", { class: "grids" }, plan.node),
    ),
    tools: [button("Reset", putBack, { title: "Put the blocks back, and keep your notes" })],
    rules: [
      ...common.rules,
      { name: "Blocks", text: "Walk into a block to push it. You can push only one at a time, and cannot pull." },
      { name: "Clues", text: "They are on the round tablets in the walls. Walk up to one to read it." },
      ...(seat.exits
        ? [{ name: "Doors", text: "The red door opens when the riddle is solved. You can leave the way you came." }]
        : []),
    ],
    controls: `${WALKING_CONTROLS} ${CROSS_OFF_CONTROLS} The grid is only for planning.`,
    lastHint: "If your grid is full, push each block to the pad that it gives.",
    draw(marks, faults) {
      const { room: position, ticks } = history.state;
      const blamed = faults.flatMap((fault) => fault.places);
      const hinted = (marks.facts ?? []).flatMap(([what, at, holds]) => (holds ? [what, at] : []));
      list.draw(ticks, marks, faults);
      plan.draw(sheet.signs(), marks);
      movedTo(walker, position.player);
      warning.textContent = stuckWarning();
      /** @type {(tile: SVGElement, name: string) => unknown} */
      const mark = (tile, name) =>
        withAttributes(tile, { "data-mark": blamed.includes(name) ? "fault" : hinted.includes(name) && "hinted" });
      crates.forEach((crate, block) => mark(movedTo(crate, position.blocks[block]), names[block]));
      crates.forEach((crate, block) => crate.classList.toggle("placed", room.pads.includes(position.blocks[block])));
      plates.forEach((plate, index) => mark(plate, riddle.pads[index]));
      doors.forEach((door) => door.classList.toggle("open", seat.isSolved()));
      list.items.forEach((item, index) => {
        const isKnown = read.has(index) || item.className !== "" || !tablets[index];
        [readers[index].hidden, /** @type {HTMLElement} */ (item.firstChild).hidden] = [isKnown, !isKnown];
        withAttributes(stones[index], { "data-mark": item.className || (!read.has(index) && "unread") });
      });
      refill(
        legend,
        names.map((name, block) => {
          const on = room.pads.indexOf(position.blocks[block]) + 1;
          const tile = svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, blockTile(block));
          return html("li", {}, tile, html("span", {}, name, on > 0 && html("small", {}, ` on ${on}`)));
        }),
      );
    },
  };
}
