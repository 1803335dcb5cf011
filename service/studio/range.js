// The Range view: a heat map of what a generator makes. A click on a bin shows its puzzles.
"use strict";

function rangeView(kit) {
  const [status, map, gallery] = [h("div", { class: "row bar", role: "status" }), h("div", { class: "map" }), h("div", { class: "gallery" })];
  let turn = 0;

  function axes(family) {
    const names = Object.keys(kit.metrics[family]);
    const choices = names.map((name) => [name, `${name}: ${kit.metrics[family][name]}`]);
    return [...["x", "y"].map((name) => ({ name, metavar: "METRIC", choices, none: "the usual metric" })), { name: "bins", metavar: "N", help: "Along each axis. Default: 10." }];
  }

  async function draw(given) {
    const asked = ++turn;
    refill(status, h("progress"), "Making and measuring…");
    const reply = await ask("range", given).catch((error) => ({ error }));
    if (asked !== turn) return;
    [map, gallery].forEach((node) => node.replaceChildren());
    if (reply.error) return refill(status, h("span", { role: "alert" }, reply.error.message));
    refill(status, h("span", {}, `${reply.summary}. Seed ${reply.seed}.`), button("Download CSV", () => download(`${given.family}-range.csv`, reply.csv)));
    refill(map, fill(picture(reply.svg), { role: "group" }, []));
    gallery.append(h("h2", {}, h("small", {}, "Click a bin to see its puzzles.")));
    for (const bin of reply.bins) {
      const node = map.querySelector(`[data-bin="0 ${bin.x} ${bin.y}"]`);
      pressable(node, telling(() => open(bin, node)));
    }
    status.scrollIntoView({ block: "nearest" });
  }

  async function open({ count, bounds, puzzles }, node) {
    const asked = ++turn;
    for (const each of map.querySelectorAll("[data-bin]")) each.setAttribute("aria-pressed", each === node);
    refill(gallery, h("h2", {}, count > puzzles.length ? `${puzzles.length} of ${count} puzzles` : plural(count, "puzzle"), h("small", {}, bounds)));
    gallery.firstChild.scrollIntoView({ block: "nearest" });
    await hang(gallery, puzzles, () => asked === turn);
  }

  const form = orderForm(kit, "range", { family: "witness", count: "150" }, { verb: "Map it", more: axes, submit: draw });
  status.append(h("p", { class: "help" }, "A few puzzles say little about a generator. A map of many shows what it favors, and what it never makes."));
  return { node: h("section", { class: "split narrow-first" }, form, h("div", {}, status, map, gallery)) };
}
