// The studio's views, and the Play view itself.
"use strict";

const views = {};

function playView() {
  const node = h("section", {}, h("p", { class: "help" }, "Setting out the puzzles…"));
  let shown = 0;

  async function show(pack, at) {
    const [puzzle, turn] = [pack[at], ++shown];
    const { scene, key } = await ask("scene", { puzzle });
    if (turn !== shown) return;
    memory.set("pack", pack);
    memory.set("at", at);
    const referee = {
      async judge(player) {
        const report = await ask("judge", { puzzle, answer: player.answer() });
        if (report.solution_valid === undefined) throw new Error("The solver ran out of time.");
        return report.faults.map((fault) => (fault.code === "not-best" ? { places: [], message: "a higher total is possible" } : { ...fault, message: fault.message.replace(/^clues\[\d+\]/, "this") }));
      },
      helps: {
        Hint: (player) => ask("hint", { puzzle, answer: player.answer(), pictures: true }),
        "Explain it all": () => ask("explain", { puzzle, pictures: true }),
      },
    };
    const move = (text, to) => button(text, telling(() => show(pack, to)), { disabled: !pack[to], "data-key": text });
    const title = h("h2", {}, puzzle.id || "Your puzzle", h("small", {}, `${at + 1} of ${pack.length}`, puzzle.difficulty && ` · ${puzzle.difficulty.grade}`));
    refill(node, h("div", { class: "row bar" }, title, move("← Previous", at - 1), move("Next →", at + 1), button("Edit it", () => editPuzzle(puzzle))), table(scene, key, referee));
  }

  telling(async () => {
    const pack = memory.get("pack") ?? (await ask("generate", { count: 9, seed: 1, difficulty: "easy" }));
    if (!shown) await show(pack, memory.get("at", 0));
  })();
  return { node, show: telling(show) };
}

function playPack(pack, at = 0) {
  views.play.show(pack, at);
  location.hash = "play";
}

function editPuzzle(puzzle) {
  views.edit.open(puzzle);
  location.hash = "edit";
}

function route() {
  const [, name, value] = location.hash.match(/^#?(\w*)=?(.*)$/s);
  if (name === "puzzle") {
    // The draft that it replaces is one Undo away. A reload must not open the link again over later work.
    history.replaceState(null, "", "#edit");
    telling(() => views.edit.open(decodeURIComponent(value)))();
    return route();
  }
  for (const [own, view] of Object.entries(views)) {
    view.node.hidden = own !== (Object.hasOwn(views, name) ? name : "play");
    document.querySelector(`nav a[href="#${own}"]`).setAttribute("aria-current", view.node.hidden ? "false" : "page");
    if (!view.node.hidden) view.shown?.();
  }
}

telling(async () => {
  const kit = await get("kit");
  Object.assign(views, { play: playView(), edit: editView(kit), generate: generateView(kit), range: rangeView(kit), world: worldView() });
  document.querySelector("main").replaceChildren(...Object.values(views).map((view) => view.node));
  addEventListener("hashchange", route);
  route();
})();
