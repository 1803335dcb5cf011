// The studio's views.
"use strict";

const views = {};

function playPack(pack, at = 0, isTrial = false) {
  views.play.show(pack, at, isTrial);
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
  Object.assign(views, { play: playView({ ask, memory, editPuzzle }), edit: editView(kit), generate: generateView(kit), range: rangeView(kit), world: worldView() });
  document.querySelector("main").replaceChildren(...Object.values(views).map((view) => view.node));
  addEventListener("hashchange", route);
  route();
})();
