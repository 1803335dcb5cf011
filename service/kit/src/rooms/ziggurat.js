// Walking through a ziggurat, from its door to its top. A room is on the map once it has been entered.

import { least } from "../lists.js";
import { button, html, refill, svg, withAttributes } from "../player/dom.js";
import { minus, placeOf, pointOf } from "../shapes.js";
import { squareBeside, squaresAround, walksFrom } from "./room.js";
import { movedTo, squaresPicture, steer, tileOf, walkerPicture, WALKING_CONTROLS } from "./walking.js";
import { entranceOf, floorOf, squaresOfRoom } from "./world.js";

/** @import { Point } from "../shapes.js" */
/** @import { Chamber, Doorway, World, Ziggurat } from "./world.js" */

/** @typedef {{floor: number, square: string, seen: string[]}} Trail where the player is, and the rooms entered */

/**
 * @typedef {object} Climb
 * @property {Trail | null} trail
 * @property {(trail: Trail) => void} keep
 * @property {(puzzle: number) => boolean} isSolved
 * @property {(puzzle: number) => void} play
 * @property {() => void} reachedTop
 */

const SQUARES_IN_VIEW = 17;

/** @param {Ziggurat} ziggurat */
export const findOf = ({ secret, clue }) =>
  secret ? `You have found the secret: ${secret}.` : `It is carved here: “${clue}”`;

/**
 * Returns the trail of a player who stands before the door.
 * @type {(world: World, ziggurat: Ziggurat) => Trail}
 */
function freshTrail(world, ziggurat) {
  const [{ square }, { roomAt }] = [entranceOf(world, ziggurat), floorOf(world, ziggurat, 1)];
  const inside = squaresAround(square).find((each) => roomAt.has(each)) ?? square;
  return { floor: 1, square: squareBeside(square, minus(pointOf(square), pointOf(inside))), seen: [] };
}

/**
 * Returns the outer wall of a floor that has these rooms, with darkness inside it.
 * @param {Chamber[]} rooms
 */
function outlineOf(rooms) {
  const [left, top] = [Math.min(...rooms.map((room) => room.left)), Math.min(...rooms.map((room) => room.top))];
  const width = Math.max(...rooms.map((room) => room.left + room.width)) - left - 1;
  const height = Math.max(...rooms.map((room) => room.top + room.height)) - top - 1;
  return svg("rect", { x: left + 0.5, y: top + 0.5, width, height, class: "unexplored" });
}

/** @type {(world: World, ziggurat: Ziggurat, climb: Climb) => HTMLElement} */
export function zigguratView(world, ziggurat, climb) {
  const [entrance, doorstep] = [entranceOf(world, ziggurat), freshTrail(world, ziggurat)];
  const rooms = world.rooms.filter((room) => room.ziggurat === ziggurat.id);
  let trail = climb.trail ?? doorstep;
  let floor = floorOf(world, ziggurat, trail.floor);
  if (!floor.roomAt.has(trail.square) && !floor.doorAt.has(trail.square)) {
    [trail, floor] = [{ ...doorstep, seen: trail.seen }, floorOf(world, ziggurat, 1)];
  }
  const [scenery, walker, words] = [svg("g"), walkerPicture(), html("div", { role: "status" })];
  const ground = svg("g", { class: "tile camera" }, scenery, walker);
  const picture = svg("svg", { class: "map", "aria-label": "The ziggurat. Arrow keys walk." }, ground);
  const status = html("div", { class: "status" }, words);
  let [isWhole, drawn] = [false, ""];

  /** @param {string} square */
  const isGround = (square) =>
    floor.roomAt.has(square) || floor.doorAt.has(square) || (trail.floor === 1 && square === doorstep.square);
  /** @param {Doorway} door */
  const isFound = (door) => door === entrance || door.between.some((place) => trail.seen.includes(place));
  /** @param {Doorway} stairs */
  const landingOf = (stairs) => rooms.find((room) => stairs.between.includes(room.id) && room.floor !== trail.floor);

  /** @param {Point} step */
  function walk(step) {
    const square = squareBeside(trail.square, step);
    if (!isGround(square)) return false;
    const door = floor.doorAt.get(square);
    const landing = door?.kind === "stairs" ? landingOf(door) : undefined;
    const room = landing ?? floor.roomAt.get(square);
    const lock = [door?.puzzle ?? -1, room?.puzzle ?? -1].find((puzzle) => !climb.isSolved(puzzle));
    if (lock !== undefined) {
      climb.play(lock);
      return false;
    }
    const isNew = room && !trail.seen.includes(room.id);
    trail = { floor: landing?.floor ?? trail.floor, square, seen: isNew ? [...trail.seen, room.id] : trail.seen };
    if (landing) floor = floorOf(world, ziggurat, trail.floor);
    climb.keep(trail);
    draw();
    if (isNew && room.id === ziggurat.top) climb.reachedTop();
    return !landing;
  }

  /**
   * Returns the walk to the known square that is nearest to this one. If that is a door to an unseen room, it goes in.
   * @param {string} picked
   */
  function walkTo(picked) {
    /** @param {string} square */
    const isKnown = (square) => {
      const door = floor.doorAt.get(square);
      return door
        ? isFound(door)
        : trail.seen.includes(floor.roomAt.get(square)?.id ?? "") || square === doorstep.square;
    };
    const walks = walksFrom(
      trail.square,
      (each) => isGround(each) && isKnown(each),
      (each) => floor.doorAt.get(each)?.kind !== "stairs",
    );
    /** @param {string} square */
    const cost = (square) =>
      Math.hypot(...minus(pointOf(square), pointOf(picked))) - (floor.doorAt.has(square) ? 0.5 : 0);
    const goal = least(walks.keys(), cost) ?? trail.square;
    const isDoor = floor.doorAt.has(goal);
    if (goal === trail.square && floor.doorAt.get(goal)?.kind === "stairs")
      return [squaresAround(goal).filter(isGround)[0], goal];
    return [
      ...(walks.get(goal) ?? []),
      ...squaresAround(goal).filter((each) => isDoor && isGround(each) && !isKnown(each)),
    ];
  }

  /** @param {Doorway} door */
  function doorTile(door) {
    if (door.kind === "stairs") return tileOf("stairs", Number(landingOf(door)?.floor) > trail.floor ? "▲" : "▼");
    const unseen = rooms.find((room) => door.between.includes(room.id) && !trail.seen.includes(room.id));
    const isLocked = ![door.puzzle, unseen?.puzzle ?? -1].every(climb.isSolved);
    return isLocked ? tileOf("door", "?") : tileOf(unseen ? "door unseen" : "door open", "");
  }

  function drawScenery() {
    const seen = rooms.filter((room) => room.floor === trail.floor && trail.seen.includes(room.id));
    const doors = [...floor.doorAt.values()].filter(isFound);
    refill(
      scenery,
      outlineOf(rooms.filter((room) => room.floor === trail.floor)),
      squaresPicture(
        seen.flatMap((room) => squaresOfRoom(room, true)),
        "wall",
      ),
      squaresPicture([...doors.map((door) => door.square), doorstep.square].filter(isGround), "paving"),
      seen.map((room) =>
        squaresPicture(squaresOfRoom(room, false), room.puzzle < 0 ? "paving" : "paving riddled", 0.02),
      ),
      seen.map(
        (room) =>
          (room.puzzle >= 0 || room.id === ziggurat.top) &&
          movedTo(tileOf("emblem", room.puzzle < 0 ? "★" : "✓"), room.middle),
      ),
      doors.map((door) => movedTo(doorTile(door), door.square)),
    );
  }

  function draw() {
    const isFresh = drawn !== (drawn = `${trail.floor} ${trail.seen.length}`);
    if (isFresh) drawScenery();
    const { x, y, width, height } = scenery.getBBox();
    const isAtTop = floor.roomAt.get(trail.square)?.id === ziggurat.top;
    const side = isWhole || isAtTop ? Math.max(width, height, SQUARES_IN_VIEW) + 2 : SQUARES_IN_VIEW;
    /** @type {Point} */
    const middle = isWhole || isAtTop ? [x + width / 2 - 0.5, y + height / 2 - 0.5] : pointOf(trail.square);
    withAttributes(picture, { viewBox: `${0.5 - side / 2} ${0.5 - side / 2} ${side} ${side}` });
    movedTo(ground, placeOf(minus([0, 0], middle)));
    movedTo(walker, trail.square);
    const riddles = rooms.filter((room) => room.puzzle >= 0);
    const solved = riddles.filter((room) => climb.isSolved(room.puzzle)).length;
    const lines = [`Floor ${trail.floor} of ${ziggurat.floors} · ${solved} of ${riddles.length} riddles solved`];
    if (isAtTop) lines.unshift(`★ ${findOf(ziggurat)}`);
    else if (!trail.seen.length) lines.unshift("Go in by the door, and find the way to the top.");
    status.dataset.kind = isAtTop ? "good" : "note";
    if (words.textContent !== lines.join(""))
      refill(
        words,
        lines.map((line) => html("p", {}, line)),
      );
  }

  const { pad } = steer(picture, ground, { here: () => trail.square, step: walk, walkTo });
  const zoom = button("Whole floor", () => ((zoom.ariaPressed = String((isWhole = !isWhole))), draw()), {
    "aria-pressed": false,
  });
  /** @type {[string, string, string][]} */
  const keys = [
    ["door unseen", "", "A door that you have not been through"],
    ["door", "?", "A puzzle bars the way"],
    ["stairs", "▲", "Stairs"],
  ];
  const legend = keys.map(([kind, sign, text]) =>
    html("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, tileOf(kind, sign)), text),
  );
  draw();
  return html(
    "div",
    { class: "table" },
    html("div", { class: "stage" }, html("div", { class: "riddle room" }, picture)),
    html("div", { class: "dock" }, status, html("div", { class: "beside" }, zoom, pad)),
    html(
      "div",
      { class: "side" },
      html("ul", { class: "legend" }, legend),
      html("p", { class: "controls" }, WALKING_CONTROLS),
    ),
  );
}
