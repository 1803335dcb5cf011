// The form that asks a generator for puzzles, and the gallery that shows them.
"use strict";

const FIRST_OPTIONS = ["x", "y", "count", "seed", "size", "symbols", "style", "pattern", "level", "sets", "theme", "pieces", "difficulty"];

// It is kept under `key`. `more(family)` gives the view's own fields, and `submit` gets the request.
function orderForm(kit, key, usual, { verb, mix, more, submit }) {
  const form = h("form", { class: "order", onsubmit: telling(send) });
  let order = memory.get(key, usual);

  function field({ name, help, metavar, on, choices, none = "any" }) {
    const [text, set] = [name.replaceAll("_", " "), (value) => ((order[name] = value), memory.set(key, order))];
    const upload = async (event) => set(await event.target.files[0]?.text());
    if (choices && metavar.includes(",")) {
      const box = (word) => tickBox(word.replaceAll("_", " "), order[name]?.includes(word), () => set(toggled(order[name], word)));
      return h("fieldset", {}, h("legend", {}, `${text}: with none ticked, a mix`), choices.map(box));
    }
    const control = !metavar ? tickBox(text, order[name] ?? on, set)
      : labelled(text, choices ? choice([["", none], ...choices], order[name], set)
        : metavar === "FILE" ? h("input", { type: "file", onchange: upload })
        : h("input", { value: order[name], oninput: (event) => set(event.target.value) }));
    return h("div", {}, control, h("small", {}, help));
  }

  function draw() {
    const families = [...Object.entries(EDITORS).map(([family, { name }]) => [family, name]), ...(mix ? [["", "A mix"]] : [])];
    const pick = (family) => ((order = { family, count: order.count }), memory.set(key, order), draw());
    const options = kit.options[order.family] ?? kit.options.witness.filter(({ name }) => name === "difficulty");
    const metrics = Object.keys(kit.metrics[order.family] ?? { difficulty: "" }).join(", ");
    const all = [...more(order.family), { name: "count", metavar: "N", help: "How many puzzles." }, { name: "seed", metavar: "S", help: "The same seed gives the same puzzles." },
      ...options, { name: "where", metavar: "BOUNDS", help: `Bounds such as difficulty>=10, on: ${metrics}.` }];
    refill(form, h("div", {}, labelled("family", choice(families, order.family, pick, { "data-key": "family" }))),
      all.filter(({ name }) => FIRST_OPTIONS.includes(name)).map(field), h("div", {}, h("button", { class: "main" }, verb)),
      h("details", {}, h("summary", {}, "More options"), all.filter(({ name }) => !FIRST_OPTIONS.includes(name)).map(field)));
  }

  async function send(event) {
    event.preventDefault();
    const given = Object.fromEntries(Object.entries(order).filter(([, value]) => value != null && value.length !== 0));
    if (given.around) given.around = (await ask("scene", { puzzle: given.around })).record;
    if (given.catalogue) given.catalogue = JSON.parse(given.catalogue);
    await submit(given);
  }

  draw();
  return form;
}

// Add the records' pictures one by one, for as long as they are still `wanted`.
async function hang(gallery, records, wanted) {
  for (const [index, puzzle] of records.entries()) {
    const svg = picture(await askText("render", { puzzle }));
    if (!wanted()) return;
    gallery.append(h("figure", {}, svg, h("figcaption", {}, puzzle.id, puzzle.difficulty && h("small", {}, puzzle.difficulty.grade)),
      h("div", { class: "row" }, button("Play", () => playPack(records, index)), button("Edit", () => editPuzzle(puzzle)))));
  }
}
