// The World view: building or opening a world, and its map, on which a lock or a riddle's room plays its puzzle.

import { Memory } from "../../kit/src/player/memory.js";
import { isObject } from "../../kit/src/records.js";
import {
  action,
  download,
  fileButton,
  helpText,
  inRow,
  labeled,
  linkTo,
  menu,
  pressableMap,
  settings,
} from "./controls.js";
import { el } from "./elements.js";
import { asJsonLines } from "./exact-json.js";
import { optionField, sentValue } from "./orders/fields.js";
import { SEED_OPTION } from "./orders/form.js";
import { Query } from "./query.js";
import { attempt, causeOf } from "./screen.js";
import { askServer, Refusal } from "./server.js";
import { imported, isWorld, shelve } from "./shelf/importing.js";
import { nameOf, shelf } from "./shelf/store.js";
import { downloadExport } from "./shelf/take-away.js";
import { labelFor } from "./words.js";

/** @import { Content } from "./elements.js" */
/** @import { Option, PuzzleRecord, SavedWorld, World } from "./types.js" */

/** @type {Option[]} */
const MAP_OPTIONS = [
  { name: "sites", metavar: "SITES", help: "The blocks between streets: random:30, or grid:6x5.", shown: "first" },
  { name: "weights", metavar: "LOW-HIGH", help: "Unequal ones, such as 1-1.4, curve the streets.", shown: "first" },
];
/** @type {Option} */
const ZIGGURAT_SIZE = {
  name: "size",
  metavar: "SIZE",
  choices: ["medium", "large"],
  help: "Four floors, or five.",
  shown: "first",
};

const storedWorldOrder = settings.get("world");
const worldOrder = isObject(storedWorldOrder) ? storedWorldOrder : { kind: "town" };
const building = { turn: 0, isBusy: false, error: /** @type {unknown} */ (undefined) };
let atlas = { id: "", node: /** @type {Element | null} */ (null), isNear: false };

/** @type {Query<{svg: string, copies: PuzzleRecord[]}>} */
const atlasQuery = new Query("", {
  async send(_, id) {
    const world = shelf.find("world", id)?.world;
    /** @type {{svg: string}} */
    const { svg: picture } = await askServer("world", { world, picture: true });
    return { svg: picture, copies: world?.puzzles?.length ? await askServer("studio/copies", world.puzzles) : [] };
  },
});

const worldOptions = () => [SEED_OPTION, ...(worldOrder.kind === "ziggurat" ? [ZIGGURAT_SIZE] : MAP_OPTIONS)];

/** @param {Record<string, unknown>} request */
async function buildWorld(request) {
  const turn = ++building.turn;
  Object.assign(building, { isBusy: true, error: undefined });
  try {
    /** @type {World} */
    const world = await askServer("world", request);
    const { id } = await shelf.addWorld(`${labelFor(world.kind)} ${request.seed ?? world.origin?.seed}`, world);
    if (turn === building.turn && location.hash.startsWith("#world")) location.hash = `world=${id}`;
  } catch (error) {
    if (turn === building.turn) building.error = error;
  }
  building.isBusy &&= turn !== building.turn;
}

/** The first release kept only the order for its last world, so that is built again. */
export async function carryOverWorld() {
  const request = settings.get("built");
  if (!isObject(request) || building.isBusy) return;
  await buildWorld(request);
  if (building.error === undefined && !shelf.unsaved.size) settings.set("built", null);
}

function worldForm() {
  const { error, isBusy } = building;
  const blamed = worldOptions().find(({ name }) => error instanceof Refusal && error.field === name);
  const changed = () => settings.set("world", worldOrder);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const given = worldOptions().map((option) => [option.name, sentValue(option, worldOrder)]);
    if (!isBusy) attempt(() => buildWorld({ kind: worldOrder.kind, ...Object.fromEntries(given) }));
  }
  /** @param {File} file */
  async function open(file) {
    const found = await imported(file);
    if (found && !isWorld(found.records[0]))
      throw new Refusal(`${file.name} holds puzzles, but no world. Import it on the Shelf`);
    if (found) location.hash = await shelve(found);
  }
  /** @param {Option} option */
  const field = (option) =>
    optionField(option, worldOrder, {
      sort: "",
      changed,
      problem: option === blamed ? causeOf(causeOf(error).replace(/^\w+: /, "")) : "",
    });
  const kinds = menu(
    ["town", "ziggurat", "streets", "rooms"],
    String(worldOrder.kind),
    (kind) => ((worldOrder.kind = kind), changed()),
  );
  return el(
    "form",
    { class: "stack", onsubmit },
    el("div", { class: "fields" }, el("div", { class: "field" }, labeled("Kind", kinds)), worldOptions().map(field)),
    inRow(
      el("button", { class: "main", "aria-disabled": isBusy }, isBusy ? "Building…" : "Build it"),
      fileButton("Open a file", open),
    ),
    !blamed && error !== undefined && el("p", { class: "trouble", role: "alert" }, causeOf(error)),
  );
}

/** @type {(entry: SavedWorld) => Content} */
function atlasOf(entry) {
  const [{ id, world }, name] = [entry, nameOf(entry)];
  const reply = atlasQuery.about(id);
  if (!reply) return atlasQuery.meanwhile("Drawing the map…");
  if (atlas.id !== id) {
    atlas = {
      id,
      isNear: false,
      node: pressableMap(reply.svg, "data-puzzle", (index) => (location.hash = `play=${id}/${Number(index) + 1}`)),
    };
  }
  const progress = new Memory(null);
  for (const lock of atlas.node?.querySelectorAll("[data-puzzle]") ?? []) {
    lock.classList.toggle("solved", progress.isSolved(reply.copies[Number(lock.getAttribute("data-puzzle"))]));
  }
  const savePage = () => downloadExport(`${name}.html`, { to: "world", title: name, records: [world] });
  const notes = /** @type {string[]} */ (/** @type {unknown} */ (world.notes) ?? []).map(causeOf);
  return [
    el(
      "div",
      { class: "bar" },
      el("h2", {}, name),
      reply.copies.length > 0 && [
        linkTo("Walk it", `play=${id}`, { class: "button main" }),
        action("Download a playable page", savePage),
      ],
      action("Download JSON", () => download(`${name}.json`, asJsonLines([world]))),
      action("Download SVG", () => download(`${name}.svg`, reply.svg)),
      action("Zoom", () => (atlas.isNear = !atlas.isNear), { "aria-pressed": atlas.isNear }),
    ),
    helpText(
      notes.join(" "),
      reply.copies.length > 0 && " Pick a lock or a numbered room to play its puzzle. Solved ones turn green.",
    ),
    el(
      "div",
      {
        class: atlas.isNear ? "atlas scroll near" : "atlas scroll",
        tabindex: 0,
        role: "group",
        "aria-label": "The map",
      },
      atlas.node,
    ),
  ];
}

/** @param {SavedWorld | undefined} entry */
export const worldView = (entry) => [
  worldForm(),
  entry
    ? atlasOf(entry)
    : helpText(
        "A town of streets, houses and ziggurats, whose gates and doors are puzzles. Each is proved finishable, and kept on the shelf.",
      ),
];
