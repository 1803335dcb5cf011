// The script of the page that plays a pack with no server. See `service/kit/page.py`.

import { html } from "./player/dom.js";
import { PuzzlePlayer } from "./player/element.js";
import { fileOpener } from "./player/files.js";

const player = new PuzzlePlayer();
const records = [...document.querySelectorAll('script[type="application/json"]')];
player.pack = records.map((script) => JSON.parse(script.textContent));

/** The address names the puzzle, so that a link can lead to one. */
function followAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  if (player.progress[index] !== undefined) player.index = index;
}

addEventListener("keydown", (event) => event.target === document.body && player._steer(event));
followAddress();
addEventListener("hashchange", followAddress);
player.addEventListener("shown", () => location.hash && history.replaceState(null, "", location.href.split("#")[0]));
document.querySelector("main")?.append(player);

const problem = html("p", { role: "alert" });
const opener = fileOpener(document.body, async (file) => {
  const bytes = file.name.endsWith(".gz") ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  const [before, text] = [player.pack, await new Response(bytes).text().catch(() => "")];
  /** @param {Event} event */
  const refuse = (event) => {
    problem.textContent = `${file.name}: ${/** @type {ErrorEvent} */ (event).message}`;
    player.pack = before;
  };
  problem.textContent = "";
  player.addEventListener("error", refuse);
  player.pack = text;
  player.removeEventListener("error", refuse);
});
document.querySelector("header")?.append(opener, problem);
