// The World view: a map, on which a click on a riddle's room or a lock plays its puzzle.
"use strict";

function worldView() {
  const [status, map] = [h("div", { class: "row bar", role: "status" }), h("div", { class: "atlas scroll" })];
  const order = memory.get("world", { kind: "town" });
  const field = (name, placeholder) => labelled(name, h("input", { value: order[name], placeholder, size: 11, oninput: (event) => (order[name] = event.target.value) }));
  const opener = h("input", { type: "file", accept: ".json", hidden: true, onchange: telling(async () => draw({ world: JSON.parse(await opener.files[0].text()) })) });
  const form = h("form", { class: "row bar", onsubmit: telling((event) => (event.preventDefault(), make())) });
  let [turn, progress] = [0, () => []];
  const markSolved = (solved = progress()) => map.querySelectorAll("[data-puzzle]").forEach((node) => node.classList.toggle("solved", solved[node.dataset.puzzle] === true));

  const fields = () => (order.kind === "ziggurat" ? { seed: "any", size: "medium" } : { seed: "any", sites: "random:30", weights: "1-1.4" });

  function drawForm() {
    refill(form, labelled("kind", choice(["town", "streets", "rooms", "ziggurat"], order.kind, (kind) => ((order.kind = kind), drawForm()), { "data-key": "kind" })),
      Object.entries(fields()).map((each) => field(...each)), h("button", { class: "main" }, "Build it"), button("Open a file", () => opener.click()), opener);
  }

  async function make() {
    memory.set("world", order);
    await draw(Object.fromEntries(["kind", ...Object.keys(fields())].filter((name) => order[name]).map((name) => [name, order[name]])));
  }

  async function draw(given) {
    const asked = ++turn;
    refill(status, h("progress"), "Building…");
    const { world, svg, error } = await ask("world", { ...given, picture: true }).catch((error) => ({ error }));
    if (asked !== turn) return;
    if (error) return refill(status, h("span", { role: "alert" }, error.message));
    const name = `${world.kind}-${world.origin.seed}`;
    if (!given.world) memory.set("built", { ...given, seed: String(world.origin.seed) });
    refill(status, h("span", {}, `Seed ${world.origin.seed}. `, world.notes.map(sentence).join(" "), world.puzzles.length > 0 && " Click a lock or a numbered room to play its puzzle."),
      world.puzzles.length > 0 && button("Walk it", () => playPack([world]), { class: "main" }), button("Zoom", () => map.classList.toggle("near")), button("Download JSON", () => download(`${name}.json`, JSON.stringify(world))), button("Download SVG", () => download(`${name}.svg`, svg)));
    refill(map, fill(picture(svg), { role: "group" }, []));
    for (const node of map.querySelectorAll("[data-puzzle]")) pressable(node, () => playPack(world.puzzles, Number(node.dataset.puzzle)));
    const found = world.puzzles.length ? await views.play.progressIn(world.puzzles) : () => [];
    if (asked === turn) markSolved((progress = found)());
  }

  drawForm();
  status.append(h("p", { class: "help" }, "A town of streets, houses and ziggurats, whose gates and doors are puzzles. Each is proved finishable."));
  return { node: h("section", {}, form, status, map), shown: () => (turn ? markSolved() : memory.get("built") && draw(memory.get("built"))) };
}
