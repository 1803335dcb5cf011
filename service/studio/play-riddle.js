// Placing a riddle's blocks: pick one and then a pad, or drag it there.
"use strict";

PLAYERS.riddle = (scene, saved, { changed, submit, key }) => {
  const placed = scene.blocks.map((names, set) => scene.pads.map((_, pad) => (names.includes(saved?.[set]?.[pad]) ? saved[set][pad] : null)));
  if (scene.given) placed[0] = [...scene.given]; // a logic grid with no row is filled in under its first list
  const [floor, setOf] = [h("div"), (name) => scene.blocks.findIndex((names) => names.includes(name))];
  const inRow = scene.pads.every(([x, y], pad) => x === pad && y === 0); // which may wrap on a narrow screen
  let held = null;

  function put(name, pad) {
    if (scene.given?.includes(name)) return;
    const own = placed[setOf(name)];
    if (own.includes(name)) own[own.indexOf(name)] = pad === null ? null : own[pad];
    if (pad !== null) own[pad] = name;
    held = null;
    draw();
    changed(placed);
    if (placed.flat().every((each) => each !== null)) submit();
  }

  function block(name, pad) {
    const pick = (event) => {
      event.stopPropagation();
      if (held === null && scene.given?.includes(name)) return;
      if (held !== null && pad !== null) return put(held, held === name ? null : pad);
      held = held === name ? null : name;
      draw();
    };
    const drag = (event) => event.dataTransfer.setData("text/plain", name);
    return button(name, pick, { class: "block", "data-key": `block ${name}`, "data-name": name, "aria-pressed": String(held === name), draggable: "true", ondragstart: drag });
  }

  const target = (pad) => ({
    onclick: () => held !== null && put(held, pad),
    ondragover: (event) => event.preventDefault(),
    ondrop(event) {
      event.preventDefault();
      const name = event.dataTransfer.getData("text/plain");
      if (setOf(name) >= 0) put(name, pad);
    },
  });

  function draw() {
    const pads = scene.pads.map(([x, y], pad) =>
      h("div", { class: "pad", css: { "grid-area": `${y + 1} / ${x + 1}` }, ...target(pad) },
        h("button", { type: "button", class: "number", "data-key": `pad ${pad}`, "aria-label": scene.given?.[pad] ?? `Pad ${pad + 1}` }, scene.given ? "▾" : pad + 1),
        placed.map((own) => (own[pad] === null ? h("span", { class: "slot" }) : block(own[pad], pad)))));
    const trays = scene.blocks.map((names, set) => h("div", { class: "tray", ...target(null) }, names.filter((name) => !placed[set].includes(name)).map((name) => block(name, null))));
    refill(floor, h("p", { class: "north" }, scene.story ?? (inRow ? "One row, from west to east" : "▲ north")), h("div", { class: "scroll" }, h("div", { class: scene.given ? "pads street unordered" : inRow ? "pads street" : "pads" }, pads)), trays);
  }
  draw();

  const ticks = memory.get(`ticks:${key}`, []);
  const tick = (index) => h("input", { type: "checkbox", checked: Boolean(ticks[index]), onchange: (event) => ((ticks[index] = event.target.checked), memory.set(`ticks:${key}`, ticks)) });
  const tablet = h("ol", { class: "tablet" }, scene.readings.map((text, index) => h("li", {}, h("label", {}, tick(index), h("span", {}, text)))));
  return {
    node: h("div", { class: "riddle" }, floor, tablet, scene.question && h("p", {}, scene.question)),
    help: scene.english ? "Pick an entry, then its column; or drag it there. Pick a placed entry twice to take it back."
      : "Pick a block, then its pad; or drag it there. Pick a placed block twice to take it back.",
    answer: () => placed,
    matches: (answer) => JSON.stringify(answer) === JSON.stringify(placed),
    toward(answer) {
      const set = answer.findIndex((names, index) => names.some((name, pad) => name !== placed[index][pad]));
      const first = set < 0 ? -1 : answer[set].findIndex((name, pad) => name !== placed[set][pad]);
      return placed.map((own, index) => own.map((name, pad) => (index !== set ? name : pad === first ? answer[set][pad] : name === answer[set][first] ? null : name)));
    },
    blame(faults) {
      const names = faults.flatMap((fault) => fault.places);
      flash([...floor.querySelectorAll(".block")].filter((each) => !names.length || names.includes(each.dataset.name)));
    },
  };
};
