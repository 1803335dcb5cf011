// Editing a panel: pick a tool, then a place.
"use strict";

const EDITORS = {}; // by family: {blank, view({record, scene, report, change}) => {stage, palette}}
const brush = { tool: "square", color: "black", count: 2, shape: ["XX..", "X...", "....", "...."], turn: false };
const TOOLS = {
  start: ["●", "track"], end: ["⊸", "track"], dot: ["⬢", "track"], break: ["╌", "edge"], gap: ["⌀", "edge"],
  square: ["■", "cell"], star: ["✸", "cell"], triangle: ["▲", "cell"], piece: ["▙", "cell"], negative: ["◱", "cell"],
  eliminator: ["⅄", "cell"], erase: ["⌫", "any"], lock: ["⊠", "any"], answer: ["∿", "none"],
};
const USUAL_COLORS = { dot: "black", square: "black", star: "red", triangle: "orange", piece: "yellow", negative: "blue", eliminator: "white" };
const toggled = (list = [], item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);

// Locks and inscriptions go by position, so they move with their clues.
function keepClues(record, keep) {
  const kept = (record.clues ?? []).flatMap((clue, index) => (keep(clue, index) ? [index] : []));
  const moved = (positions) => positions.map((index) => kept.indexOf(index));
  if (record.locked) record.locked = moved(record.locked).filter((index) => index >= 0);
  if (record.inscriptions) record.inscriptions = record.inscriptions.map((each) => ({ ...each, clues: moved(each.clues) })).filter((each) => !each.clues.includes(-1));
  record.clues = kept.map((index) => record.clues[index]);
}

function paint(record, at) {
  const { tool, color, count, shape, turn } = brush;
  const clue = { kind: tool, at, ...(tool in USUAL_COLORS && { color }), ...(tool === "triangle" && { count }), ...(["piece", "negative"].includes(tool) && { shape, turn }) };
  if (tool === "start" || tool === "end") record[`${tool}s`] = toggled(record[`${tool}s`], at);
  else if (tool === "lock") record.clues.forEach((each, index) => each.at === at && (record.locked = toggled(record.locked, index)));
  else {
    const outline = (rows) => squaresOf(rows).map(([x, y], _, [first]) => [x - first[0], y - first[1]]);
    const spelled = (each) => String([each.kind, each.at, each.color ?? USUAL_COLORS[each.kind], each.count, Boolean(each.turn), outline(each.shape ?? [])]);
    const same = record.clues.some((each) => spelled(each) === spelled(clue));
    keepClues(record, (each) => each.at !== at);
    if (tool === "gap" || (tool === "erase" && record.board.missing?.includes(at))) record.board.missing = toggled(record.board.missing, at);
    else if (tool !== "erase" && !same) record.clues.push(clue);
  }
  if (record.exits) record.exits = Object.fromEntries(Object.entries(record.exits).filter(([end]) => record.ends.includes(end)));
}

// What was on the far border stays on it, and what falls off the board goes.
function reshape(record, changes) {
  const [old, board] = [record.board, { ...record.board, ...changes }];
  const [right, bottom] = [2 * board.width - (board.pillar ? 1 : 0), 2 * board.height];
  const inside = (at) => at.split(",")[0] <= right && at.split(",")[1] <= bottom;
  const pulled = (at) => at.split(",").map((value, axis) => (value >= Math.min(2 * [old.width, old.height][axis], [right, bottom][axis] + 1) ? [right, bottom][axis] & ~1 : value)).join();
  // On a pillar the right border is the left one.
  const moved = "pillar" in changes ? (at) => at.replace(/^\d+/, (x) => x % (right + 1)) : pulled;
  keepClues(record, (clue) => inside(clue.at));
  Object.assign(record, { board: { ...board, missing: (board.missing ?? []).filter(inside) }, starts: record.starts.map(moved), ends: record.ends.map(moved) });
  delete record.solution;
  delete record.exits;
}

const sizeField = (text, value, most, set) => labelled(text, h("input", { type: "number", min: 1, max: most, value, "data-key": text, onchange: (event) => set(Math.min(most, Math.max(1, Math.round(event.target.value)))) }));
const tickBox = (text, checked, set) => h("label", { class: "tick" }, h("input", { type: "checkbox", checked, "data-key": text, onchange: (event) => set(event.target.checked) }), text);

function shapePad(redraw) {
  const flip = (x, y) => (brush.shape = brush.shape.map((row, at) => (at === y ? row.slice(0, x) + (row[x] === "X" ? "." : "X") + row.slice(x + 1) : row)));
  const square = (mark, x, y) => button("", () => (flip(x, y), redraw()), { "aria-pressed": String(mark === "X"), "aria-label": `Square ${x},${y}`, "data-key": `shape ${x} ${y}` });
  return h("div", { class: "shape-pad" }, brush.shape.map((row, y) => [...row].map((mark, x) => square(mark, x, y))));
}

// The picture, with a letter on each symbol whose color could be mistaken for another.
function panelPicture(scene, svg = scene.svg) {
  const node = picture(svg);
  for (const [place, letter] of Object.entries(scene.letters)) {
    const [x, y] = scene.points[place];
    node.append(s("text", { x: x + 25, y: y + 33, class: "letter" }, letter));
  }
  node.classList.add("panel");
  return node;
}

EDITORS.witness = {
  name: "Panel",
  blank: { family: "witness", board: { width: 3, height: 3 }, starts: ["0,6"], ends: ["6,0"], clues: [] },
  view({ record, scene, report, change, redraw, kit }) {
    const { tool } = brush;
    let stage = panelPicture(scene, report?.svg);
    if (tool === "answer") stage = lineTracer(record, (line) => ((brush.tool = "lock"), change((next) => (next.solution = line))));
    for (const index of record.locked ?? []) {
      const [x, y] = scene.points[record.clues[index]?.at] ?? [];
      if (x) stage.append(s("path", { class: "padlock", d: `M${x + 14} ${y - 28}h18v14h-18zM${x + 18} ${y - 28}v-4a5 5 0 0 1 10 0v4` }));
    }
    const suits = (at) => ({ track: !scene.cells.includes(at), edge: scene.edges.includes(at), cell: scene.cells.includes(at), any: true })[TOOLS[tool][1]];
    const spots = Object.entries(scene.points).filter(([at]) => suits(at)).map(([at, [cx, cy]], index) => {
      const use = () => change((next) => paint(next, at));
      const props = { cx, cy, r: TOOLS[tool][1] === "cell" ? 38 : 24, class: "spot", tabindex: index ? -1 : 0, role: "button", "aria-label": `${tool} at ${at}`, "data-key": at };
      return s("circle", { ...props, onclick: use, onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), use()) });
    });
    stage.append(s("g", { onkeydown: arrowsMove }, spots));
    if (tool !== "answer") stage.setAttribute("role", "group");

    const set = (changes) => (Object.assign(brush, changes), redraw());
    const tools = Object.entries(TOOLS).map(([name, [sign]]) =>
      button([h("b", { "aria-hidden": "true" }, sign), name], () => set({ tool: name, color: USUAL_COLORS[name] }), { "aria-pressed": String(name === tool), "data-key": `tool ${name}` }));
    const { width, height, pillar } = record.board;
    const palette = [
      h("div", { class: "tools" }, tools),
      h("div", { class: "row" },
        tool in USUAL_COLORS && labelled("Color", choice(tool === "dot" ? kit.dot_colors : kit.colors, brush.color, (color) => set({ color }), { "data-key": "color" })),
        tool === "triangle" && sizeField("Count", brush.count, 9, (count) => set({ count })),
        ["piece", "negative"].includes(tool) && [shapePad(redraw), tickBox("May turn", brush.turn, (turn) => set({ turn }))],
        tool === "answer" && h("p", { class: "help" }, "Draw the line that a repair must keep."),
        tool === "lock" && h("p", { class: "help" }, "Pick the clues that a repair must leave alone.")),
      h("div", { class: "row" },
        width && [
          sizeField("Width", width, 40, (value) => change((next) => reshape(next, { width: value }))),
          sizeField("Height", height, 40, (value) => change((next) => reshape(next, { height: value }))),
          labelled("Symmetry", choice([["", "none"], "x", "y", "xy", "shift"], record.symmetry ?? "", (value) => change((next) => (next.symmetry = value || null)))),
          tickBox("Pillar", pillar, (value) => change((next) => reshape(next, { pillar: value })))],
        labelled("Unique", choice([["", "line"], "regions"], record.unique === "regions" ? "regions" : "", (value) => change((next) => (value ? (next.unique = value) : delete next.unique)))),
        labelled("Rules", choice([...kit.rule_sets, ...(typeof record.rules === "string" ? [] : ["its own"])], typeof record.rules === "string" ? record.rules.split("/")[0] : "its own", (value) => change((next) => (next.rules = value))))),
    ];
    return { stage, palette };
  },
};
