// The studio: which view an address leads to. The server sends this, bundled, as `studio.js`.

import { helpText, inRow, linkTo, settings } from "./controls.js";
import { startDraft } from "./edit/blanks.js";
import { changesInHand } from "./edit/changes.js";
import { editView, undoByKey } from "./edit/view.js";
import { el } from "./elements.js";
import { generateView } from "./orders/generate.js";
import { followJobs } from "./orders/jobs.js";
import { rangeView } from "./orders/range.js";
import { arriveAtPlay, lastPlayed, playFile, playView } from "./play.js";
import { attempt, clearOverlays, mount, noticeBoard, redraw } from "./screen.js";
import { askServer, patiently, setup } from "./server.js";
import { carryOver } from "./shelf/carry-over.js";
import { imported, shelve } from "./shelf/importing.js";
import { packView } from "./shelf/pack.js";
import { shelf } from "./shelf/store.js";
import { shelfView, storageWarning } from "./shelf/view.js";
import { carryOverWorld, worldView } from "./world.js";

/** @import { Content } from "./elements.js" */

const TABS = ["Play", "Edit", "Generate", "Shelf", "Range", "World"];

const notOnTheShelf = () => [
  helpText("This is not on this browser's shelf. It may be in the bin."),
  inRow(linkTo("Go to the shelf", "shelf")),
];

/** @type {<Own>(entry: Own | undefined, view: (entry: Own) => Content) => Content} */
const ifFound = (entry, view) => (entry ? view(entry) : notOnTheShelf());

/** @type {Record<string, (value: string) => Content>} each is given what follows "=" in the address */
const VIEWS = {
  play: (place) => playView(place || lastPlayed()),
  edit: (id) => (id ? ifFound(shelf.find("draft", id), editView) : helpText("Starting a draft…")),
  puzzle: () => helpText("Opening the link…"),
  generate: generateView,
  shelf: shelfView,
  pack: (id) => ifFound(shelf.find("pack", id), packView),
  range: rangeView,
  world: (id) => worldView(shelf.find("world", id) ?? shelf.all("world")[0]),
};

function addressed() {
  const [, name, value] = /^#?(\w*)=?(.*)$/s.exec(location.hash) ?? [];
  return Object.hasOwn(VIEWS, name) ? { name, value } : { name: "play", value: "" };
}

function wholePage() {
  const { name, value } = addressed();
  const current = { pack: "shelf", puzzle: "edit" }[name] ?? name;
  const links = TABS.map((tab) =>
    el("a", { href: `#${tab.toLowerCase()}`, "aria-current": tab.toLowerCase() === current && "page" }, tab),
  );
  return [
    el("header", {}, el("h1", {}, "Puzzlesmith"), el("nav", {}, links)),
    el(
      "main",
      { key: name, class: `stack ${name}-view` },
      storageWarning(settings.hasFailed),
      setup.sorts ? VIEWS[name](value) : helpText("Starting…"),
    ),
    noticeBoard(PAGE),
  ];
}

/** Does what an address asks for, beyond showing its view. */
async function arrive() {
  const { name, value } = addressed();
  if (name === "edit" && value) sessionStorage.setItem("editing", value);
  if (name === "play") arriveAtPlay();
  if (name === "generate") await followJobs();
  if (name === "world") await carryOverWorld();
  if (name === "edit" && !value) {
    const draft =
      shelf.find("draft", sessionStorage.getItem("editing")) ?? shelf.all("draft")[0] ?? (await startDraft("Panel"));
    if (draft) location.replace(`#edit=${draft.id}`);
  }
  if (name === "puzzle") {
    // The link is replaced, so that a reload does not make a second draft of it.
    const found = await imported(location.href);
    location.replace(`#${found ? await shelve(found) : "shelf"}`);
  }
}

/** @param {File} file */
async function openDropped(file) {
  if (addressed().name === "play") return playFile(file);
  const found = await imported(file);
  if (found) location.hash = await shelve(found);
}

function listen() {
  addEventListener("hashchange", ({ oldURL, newURL }) => {
    if (oldURL.split("=")[0] !== newURL.split("=")[0]) scrollTo(0, 0);
    clearOverlays();
    attempt(arrive);
  });
  addEventListener("storage", redraw);
  addEventListener("keydown", (event) => {
    const draft = addressed().name === "edit" && shelf.find("draft", addressed().value);
    if (draft) undoByKey(draft, event);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    attempt(() => openDropped(file));
  });
  addEventListener("beforeunload", (event) => {
    if (shelf.unsaved.size || shelf.writesInHand || changesInHand.count) event.preventDefault();
  });
}

const PAGE = /** @type {HTMLElement} */ (document.getElementById("page"));
mount(PAGE, wholePage);
await shelf.open();
await carryOver();
Object.assign(setup, await patiently(() => askServer("studio/setup"), "The studio cannot start"));
listen();
attempt(arrive);
