// Editing a riddle: its pads, its blocks and its clues.
"use strict";

const wording = { kind: "adjacent", of: [] };

// A block that is retyped in its place keeps its clues. Clues about what is gone go too.
function recast(record, layout, text) {
  const blocks = text.split("\n").map((row) => row.split(",").map((name) => name.trim()).filter(Boolean)).filter((names) => names.length);
  const renamed = (name) => {
    const set = record.blocks.findIndex((names) => names.includes(name));
    const heir = blocks[set]?.[record.blocks[set].indexOf(name)];
    return set < 0 || blocks.flat().includes(name) || record.blocks.flat().includes(heir) ? name : heir;
  };
  const operands = [...blocks.flat(), ...(blocks[0] ?? []).map((_, pad) => `#${pad + 1}`)];
  record.clues = record.clues.map((clue) => ({ ...clue, of: clue.of.map(renamed) }));
  keepClues(record, (clue) => clue.of.every((name) => operands.includes(name)));
  Object.assign(record, { layout, blocks });
  for (const key of ["solution", "room", "inscriptions"]) delete record[key];
}

// A logic grid is edited as the text that it is printed as. Each sentence is shown with our reading of it.
function gridView(record, scene, report, change) {
  if (wording.stated !== scene.english) Object.assign(wording, { stated: scene.english, english: scene.english });
  const text = h("textarea", { rows: 14, value: wording.english, "data-key": "english", oninput: (event) => (wording.english = event.target.value) });
  const problem = h("p", { role: "alert" });
  const replaced = (read) => change((next) => (Object.keys(next).forEach((key) => key !== "id" && delete next[key]), Object.assign(next, read.record)));
  const reread = () => ask("scene", { puzzle: text.value }).then(replaced, (error) => (problem.textContent = error.message));
  const readings = scene.reading.map(({ text: own, read_as: readAs, clues }) => {
    const tag = clues.some((at) => report?.conflict?.includes(at)) ? "conflict" : clues.some((at) => report?.spare?.includes(at)) ? "spare" : "";
    return h("li", { class: tag }, h("span", {}, own, tag && h("em", {}, ` ${tag}`), h("small", {}, readAs)));
  });
  const palette = [h("ul", { class: "clues reading" }, readings), labelled("The puzzle, in English", text, { class: "wide" }), problem,
    h("div", { class: "row" }, button("Read it again", reread, { "data-key": "reread" }))];
  return { stage: picture(report?.svg ?? scene.svg), palette };
}

EDITORS.riddle = {
  name: "Riddle",
  blank: { family: "riddle", layout: "2x2", blocks: [["frog", "owl", "moon", "oak"]], clues: [] },
  view({ record, scene, report, change, redraw, kit }) {
    if (scene.english) return gridView(record, scene, report, change);
    const operands = [...record.blocks.flat(), ...scene.pads.map((_, pad) => `#${pad + 1}`)];
    const of = Array.from({ length: kit.kinds[wording.kind] }, (_, slot) => (operands.includes(wording.of[slot]) ? wording.of[slot] : operands[slot]));
    // What is typed stays until it is applied, through other edits and refusals.
    const stated = { layout: [record.layout].flat().join("/"), blocks: record.blocks.map((names) => names.join(", ")).join("\n") };
    if (wording.stated !== JSON.stringify(stated)) Object.assign(wording, stated, { stated: JSON.stringify(stated) });
    const typed = (key) => ({ value: wording[key], "data-key": key, oninput: (event) => (wording[key] = event.target.value) });
    const [layout, blocks] = [h("input", { size: 9, ...typed("layout") }), h("textarea", { rows: record.blocks.length + 1, ...typed("blocks") })];
    const clues = scene.clues.map((text, index) => {
      const tag = report?.conflict?.includes(index) ? "conflict" : report?.spare?.includes(index) ? "spare" : "";
      const locked = (record.locked ?? []).includes(index);
      return h("li", { class: tag }, h("span", {}, text, tag && h("em", {}, ` ${tag}`)),
        button(locked ? "Locked" : "Lock", () => change((next) => (next.locked = toggled(next.locked, index))), { "aria-pressed": String(locked), "data-key": `lock ${index}` }),
        button("✕", () => change((next) => keepClues(next, (_, at) => at !== index)), { "aria-label": `Remove: ${text}` }));
    });
    const palette = [
      h("div", { class: "row" },
        labelled("Kind", choice(Object.keys(kit.kinds).map((kind) => [kind, kind.replaceAll("_", " ")]), wording.kind, (kind) => ((wording.kind = kind), redraw()), { "data-key": "kind" })),
        of.map((name, slot) => labelled(["First", "Second", "Third"][slot], choice(operands, name, (value) => (of[slot] = wording.of[slot] = value)))),
        button("Add clue", () => change((next) => next.clues.push({ kind: wording.kind, of })), { "data-key": "add" })),
      h("ul", { class: "clues" }, clues),
      h("div", { class: "row" }, labelled("Pads", layout), labelled("Blocks: a set on each line", blocks, { class: "wide" }),
        button("Apply", () => change((next) => recast(next, layout.value, blocks.value)))),
    ];
    return { stage: picture(report?.svg ?? scene.svg), palette };
  },
};
