// Editing a number puzzle: its numbers and its pieces.
"use strict";

const squaresOf = (rows) => rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "X" ? [[x, y]] : [])));

function shapePicture(squares, tint) {
  const [left, top] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  const [wide, tall] = [0, 1].map((axis) => Math.max(...squares.map((square) => square[axis])) - [left, top][axis] + 1);
  const boxes = squares.map(([x, y]) => s("rect", { x: (x - left) * 12, y: (y - top) * 12, width: 11, height: 11, rx: 2, fill: tint }));
  return s("svg", { width: wide * 12, height: tall * 12, "aria-hidden": "true" }, boxes);
}

EDITORS.polyomino = {
  name: "Numbers",
  blank: { family: "polyomino", board: [[3, 1, 4, 2], [1, 5, 9, 6], [5, 3, 5, 8]], pieces: [["XX", "X."], ["XXX", ".X."], ["XX", "XX"]] },
  view({ record, scene, report, change, redraw, kit }) {
    const { board } = record;
    const reform = (edit) => change((next) => (edit(next), delete next.solution));
    const resize = (width, height) =>
      reform((next) => {
        next.board = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => (board[y]?.[x] === undefined ? 1 : board[y][x])));
        next.locked = (next.locked ?? []).filter((at) => at.split(",")[0] < width && at.split(",")[1] < height);
      });
    const cell = (number, x, y) => {
      const [at, locked] = [`${x},${y}`, (record.locked ?? []).includes(`${x},${y}`)];
      const props = { "data-key": at, "aria-label": `Cell ${at}${locked ? ", locked" : ""}`, class: locked ? "locked" : "" };
      if (brush.locking) return button(String(number ?? ""), () => change((next) => (next.locked = toggled(next.locked, at))), { ...props, disabled: number === null && !locked });
      const paste = (event) => {
        const text = event.clipboardData.getData("text");
        if (/[\t\n]/.test(text.trim())) event.preventDefault(), reform((next) => ((next.board = text), delete next.locked));
      };
      return h("input", { ...props, value: number ?? "", inputmode: "numeric", onpaste: paste, onchange: (event) => change((next) => (next.board[y][x] = event.target.value)) });
    };
    const add = (rows) => reform((next) => next.pieces.push(rows));
    const palette = [
      h("div", { class: "scroll" }, h("div", { class: "sheet", css: { "--across": board[0].length } }, board.map((row, y) => row.map((number, x) => cell(number, x, y))))),
      h("p", { class: "help" }, "An empty cell is a hole. Paste a block from a spreadsheet into any cell to replace the board."),
      h("div", { class: "row" },
        sizeField("Width", board[0].length, 20, (width) => resize(width, board.length)), sizeField("Height", board.length, 20, (height) => resize(board[0].length, height)),
        ["turn", "flip"].map((key) => tickBox(`May ${key}`, record[key], (value) => reform((next) => (next[key] = value)))),
        tickBox("Lock cells", brush.locking, (value) => ((brush.locking = value), redraw()))),
      h("p", { class: "help" }, "Its pieces. Pick one to remove it:"),
      h("div", { class: "tray" }, record.pieces.map((rows, index) => button(shapePicture(squaresOf(rows), scene.tints[index]), () => reform((next) => next.pieces.splice(index, 1)), { class: "piece", "aria-label": `Remove piece ${scene.labels[index]}` }))),
      h("p", { class: "help" }, "Pick one to add it, or draw your own:"),
      h("div", { class: "tray" }, Object.entries(kit.pieces).map(([name, rows]) => button(shapePicture(squaresOf(rows), "#9db4b8"), () => add(rows), { class: "piece", "aria-label": `Add ${name}`, "data-key": `add ${name}` })),
        shapePad(redraw), button("Add", () => add(brush.shape))),
    ];
    return { stage: picture(report?.svg ?? scene.svg), palette };
  },
};
