// The Generate view: a form, a job's progress, and a gallery of its pack.
"use strict";

const MOST_SHOWN = 48;
const FIRST_OPTIONS = ["count", "seed", "size", "symbols", "level", "sets", "pieces", "difficulty"];

function generateView(kit) {
  const [form, progress, gallery] = [h("form", { class: "order", onsubmit: telling(start) }), h("div", { class: "row bar", role: "status" }), h("div", { class: "gallery" })];
  let order = memory.get("order", { family: "witness", count: "12" });

  function field({ name, help, metavar, on, choices }) {
    const [text, set] = [name.replaceAll("_", " "), (value) => ((order[name] = value), memory.set("order", order))];
    const upload = async (event) => set(await event.target.files[0]?.text());
    if (choices && metavar.includes(",")) {
      const box = (word) => tickBox(word.replaceAll("_", " "), order[name]?.includes(word), () => set(toggled(order[name], word)));
      return h("fieldset", {}, h("legend", {}, `${text}: with none ticked, a mix`), choices.map(box));
    }
    const control = !metavar ? tickBox(text, order[name] ?? on, set)
      : labelled(text, choices ? choice([["", "any"], ...choices], order[name], set)
        : metavar === "FILE" ? h("input", { type: "file", onchange: upload })
        : h("input", { value: order[name], oninput: (event) => set(event.target.value) }));
    return h("div", {}, control, h("small", {}, help));
  }

  function drawForm() {
    const families = [...Object.entries(EDITORS).map(([family, { name }]) => [family, name]), ["", "A mix"]];
    const pick = (family) => ((order = { family, count: order.count }), memory.set("order", order), drawForm());
    const options = kit.options[order.family] ?? kit.options.witness.filter(({ name }) => name === "difficulty");
    const shared = [{ name: "count", metavar: "N", help: "How many puzzles." }, { name: "seed", metavar: "S", help: "The same seed gives the same pack." }];
    const all = [...shared, ...options, { name: "ramp", help: "Order them from easy to hard." }, { name: "allow_repeats", help: "Let the pack repeat a puzzle." }];
    refill(form, h("div", {}, labelled("family", choice(families, order.family, pick, { "data-key": "family" }))),
      all.filter(({ name }) => FIRST_OPTIONS.includes(name)).map(field), h("div", {}, h("button", { class: "main" }, "Generate")),
      h("details", {}, h("summary", {}, "More options"), all.filter(({ name }) => !FIRST_OPTIONS.includes(name)).map(field)));
  }

  async function start(event) {
    event.preventDefault();
    const given = Object.fromEntries(Object.entries(order).filter(([, value]) => value != null && value.length !== 0));
    if (given.around) given.around = (await ask("scene", { puzzle: given.around })).record;
    if (given.catalogue) given.catalogue = JSON.parse(given.catalogue);
    const [before, job] = [memory.get("job"), await ask("jobs", given)];
    memory.set("job", job.id);
    if (before) call("POST", `jobs/${before}/cancel`).catch(() => {});
    progress.scrollIntoView({ block: "nearest" });
    await follow(job.id);
  }

  async function follow(id) {
    gallery.replaceChildren();
    const [meter, words] = [h("progress"), h("span")];
    refill(progress, meter, words, button("Stop", telling(() => call("POST", `jobs/${id}/cancel`))));
    let job;
    while (["queued", "running"].includes((job = await get(`jobs/${id}`)).state) && memory.get("job", id) === id) {
      fill(meter, { max: job.count, value: job.made }, []);
      words.textContent = job.state === "queued" ? "Waiting its turn" : `${job.made} of ${job.count}`;
      await new Promise((wake) => setTimeout(wake, 250));
    }
    if (memory.get("job", id) !== id) return;
    const pack = (more = "") => call("GET", `jobs/${id}/pack?partial=true${more}`);
    const records = (await (await pack(`&limit=${MOST_SHOWN}`)).text()).split("\n").filter(Boolean).map((line) => JSON.parse(line));
    refill(progress, h("strong", {}, `${plural(job.made, "puzzle")}, each proved unique. Seed ${job.seed}.`), job.error && h("span", { role: "alert" }, job.error),
      job.made > 0 && [button("Download", telling(async () => download(`${job.family ?? "mixed"}-${job.seed}.jsonl`, await (await pack()).blob())), { class: "main" }),
        button(job.made > records.length ? `Play the first ${records.length}` : "Play them", () => playPack(records))]);
    for (const [index, puzzle] of records.entries()) {
      const svg = picture(await askText("render", { puzzle }));
      if (memory.get("job", id) !== id) return;
      gallery.append(h("figure", {}, svg, h("figcaption", {}, puzzle.id, puzzle.difficulty && h("small", {}, puzzle.difficulty.grade)),
        h("div", { class: "row" }, button("Play", () => playPack(records, index)), button("Edit", () => editPuzzle(puzzle)))));
    }
  }

  drawForm();
  progress.append(h("p", { class: "help" }, "Each puzzle is proved to have exactly one solution. They will appear here."));
  if (memory.get("job")) follow(memory.get("job")).catch(() => progress.replaceChildren());
  return { node: h("section", { class: "split narrow-first" }, form, h("div", {}, progress, gallery)) };
}
