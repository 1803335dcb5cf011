// Laying pieces on a board of numbers.
"use strict";

const squaresOf = (rows) => rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "X" ? [[x, y]] : [])));

function shapePicture(squares, tint) {
  const [left, top] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  const [wide, tall] = [0, 1].map((axis) => Math.max(...squares.map((square) => square[axis])) - [left, top][axis] + 1);
  const boxes = squares.map(([x, y]) => s("rect", { x: (x - left) * 12, y: (y - top) * 12, width: 11, height: 11, rx: 2, fill: tint }));
  return s("svg", { width: wide * 12, height: tall * 12, "aria-hidden": "true" }, boxes);
}

PLAYERS.polyomino = (scene, saved, { changed, submit }) => {
  const { board, labels, tints } = scene;
  const [shapes, node] = [scene.pieces.map(squaresOf), h("div", { class: "numbers" })];
  const laid = shapes.map((_, piece) => saved?.[piece] ?? []);
  const numberAt = (cell) => board[cell.split(",")[1]]?.[cell.split(",")[0]] ?? null;
  const ownerOf = (cell) => laid.findIndex((cells) => cells.includes(cell));
  const fits = (cells) => cells.every((cell) => numberAt(cell) !== null && ownerOf(cell) < 0);
  const score = (cells) => (cells.length ? Math.max(cells.map(numberAt).reduce((a, b) => a + b), cells.map(numberAt).reduce((a, b) => a * b)) : 0);
  let [held, over] = [-1, null];

  // A piece is held by its most central square.
  function under(cell) {
    const far = ([x, y]) => shapes[held].reduce((sum, [a, b]) => sum + (a - x) ** 2 + (b - y) ** 2, 0);
    const [[gx, gy], [x, y]] = [shapes[held].reduce((a, b) => (far(b) < far(a) ? b : a)), cell.split(",").map(Number)];
    return shapes[held].map(([a, b]) => `${a - gx + x},${b - gy + y}`);
  }

  function preview(cell) {
    const cells = held >= 0 && (over = cell) ? under(cell) : [];
    for (const each of node.querySelectorAll(".cell")) each.dataset.ghost = cells.includes(each.dataset.key) ? (fits(cells) ? "fits" : "misfit") : "";
  }

  function lift(piece) {
    if (laid[piece].length) shapes[piece] = laid[piece].map((cell) => cell.split(",").map(Number));
    [laid[piece], held] = [[], piece];
  }

  function press(cell) {
    if (ownerOf(cell) >= 0) lift(ownerOf(cell));
    else if (held < 0) return;
    else if (fits(under(cell))) [laid[held], held] = [under(cell), -1];
    else return flash(node.querySelectorAll('[data-ghost="misfit"]'));
    update();
    if (laid.every((cells) => cells.length)) submit();
  }

  function move(allowed, how) {
    if (allowed && held >= 0) shapes[held] = shapes[held].map(how);
    draw();
  }
  const [turn, flip] = [() => move(scene.turn, ([x, y]) => [-y, x]), () => move(scene.flip, ([x, y]) => [-x, y])];

  function cellButton(number, x, y) {
    const [cell, owner] = [`${x},${y}`, ownerOf(`${x},${y}`)];
    if (number === null) return h("span");
    const joined = Object.entries(ARROWS).filter(([, [dx, dy]]) => owner >= 0 && ownerOf(`${x + dx},${y + dy}`) === owner);
    return h("button", {
      type: "button", class: `cell ${joined.map(([side]) => side).join(" ")}`, "data-key": cell, css: owner < 0 ? {} : { background: tints[owner] },
      "aria-label": `${scene.rule ? "cell" : number} at ${cell}${owner < 0 ? "" : `, under ${labels[owner]}`}`,
      onclick: () => press(cell), onpointerenter: () => preview(cell), onfocus: () => preview(cell),
    }, owner >= 0 && laid[owner][0] === cell && h("small", {}, labels[owner]), scene.rule ? "" : String(number));
  }

  function draw() {
    const piece = (squares, index) =>
      button([shapePicture(squares, tints[index]), `${labels[index]} ${laid[index].length && !scene.rule ? score(laid[index]).toLocaleString("en") : ""}`],
        () => (held === index ? (held = -1) : lift(index), update()),
        { class: `piece ${laid[index].length ? "laid" : ""}`, "data-key": `piece ${index}`, "aria-pressed": String(held === index) });
    refill(node,
      h("div", { class: "cells", css: { "--across": board[0].length }, onkeydown: arrowsMove, onpointerleave: () => preview(null) }, board.map((row, y) => row.map((number, x) => cellButton(number, x, y)))),
      h("div", { class: "tray" }, shapes.map(piece)),
      h("div", { class: "row" }, h("strong", { class: "total", hidden: Boolean(scene.rule) }, `Total ${laid.map(score).reduce((a, b) => a + b).toLocaleString("en")}`),
        scene.turn && button("Turn (R)", turn, { "data-key": "turn" }), scene.flip && button("Flip (F)", flip, { "data-key": "flip" }), button("Check", submit, { "data-key": "check" })));
    preview(over);
  }

  function update() {
    draw();
    changed(laid);
  }
  node.addEventListener("keydown", (event) => !event.ctrlKey && !event.metaKey && { r: turn, f: flip }[event.key.toLowerCase()]?.());
  draw();

  const spelled = (cells) => [...cells].sort().join(" ");
  return {
    node,
    help: `Pick a piece, then a cell. ${scene.rule ?? "Each scores the larger of the sum and the product under it. Find the highest total."}`,
    answer: () => laid,
    matches: (answer) => answer.map(spelled).sort().join() === laid.map(spelled).sort().join(),
    toward(answer) {
      const kept = answer.map((cells) => (laid.map(spelled).includes(spelled(cells)) ? cells : []));
      const next = answer.filter((cells, piece) => cells.length && !kept[piece].length).sort((a, b) => score(b) - score(a))[0];
      return kept.map((cells, piece) => (answer[piece] === next ? next : cells));
    },
    blame(faults) {
      const cells = faults.flatMap((fault) => fault.places.flatMap((place) => place.split(" ")));
      flash(cells.length ? [...node.querySelectorAll(".cell")].filter((each) => cells.includes(each.dataset.key)) : node.querySelectorAll(".total"));
    },
  };
};
