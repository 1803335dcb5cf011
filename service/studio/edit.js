// The Edit view: one draft, its history, and its live verdict. The server reads every edit, and may refuse it.
"use strict";

const VERDICTS = {
  unique: ["good", "✓ Unique", "It has exactly one solution."],
  multiple: ["warn", "≠ Several solutions", "Two are drawn: where they differ, one is outlined and the other dotted or hollow."],
  unsolvable: ["bad", "✗ Unsolvable", "The marked clues cannot all hold."],
  unknown: ["warn", "? Undecided", "The solver ran out of time."],
};
const MOST_UNDOS = 50;

const linkFor = (record) => `${location.origin}${location.pathname}#puzzle=${encodeURIComponent(JSON.stringify(record))}`;

function editView(kit) {
  const [stage, palette, status, bar] = [h("div", { class: "stage" }), h("div", { class: "palette" }), h("div", { class: "status", role: "status" }), h("div", { class: "row bar" })];
  const sheet = h("dialog");
  let [past, future, record] = [memory.get("past", []), [], null];
  let [scene, report, news, queue, judging] = [null, null, [], Promise.resolve(), false];

  // Redrawing between a press and its click would lose the click, and in mid-word would lose the word.
  let [pressed, stale, typing] = [false, false, null];
  addEventListener("pointerdown", (event) => (pressed = event.target.tagName !== "SELECT"), true);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(() => ((pressed = false), stale && redraw())), true);
  addEventListener("input", (event) => (typing = event.target), true);
  for (const name of ["change", "focusout"]) addEventListener(name, () => (typing = null), true);

  function redraw() {
    if ((stale = pressed)) return;
    const view = EDITORS[record.family].view({ record, scene, report, change, redraw, kit });
    refill(stage, view.stage);
    if (!palette.contains(typing)) refill(palette, view.palette);
    const [kind, title, meaning] = VERDICTS[report?.verdict] ?? ["", "… Checking", ""];
    const spare = (report?.spare?.length ?? 0) + (report?.spare_groups?.length ?? 0);
    const hopeless = report?.conflict?.length === 0;
    const blocked = `No line leads from a start to an end${record.symmetry ? " without meeting its mirror image" : ""}. Add or move one.`;
    const lines = [hopeless ? blocked : meaning, report?.unique && "Lines that make the same regions count as one.", report?.best != null && `The best score is ${report.best.toLocaleString("en")}.`,
      spare > 0 && "Any one of the marked clues could go.", report?.solution_valid === false && "The intended answer is wrong as it stands.", ...news];
    const broken = report && !hopeless && report.verdict !== "unknown" && (report.verdict !== "unique" || report.solution_valid === false);
    refill(fill(status, { "data-kind": kind }, []), h("p", {}, h("strong", {}, title)), lines.filter(Boolean).map((line) => h("p", {}, line)),
      h("div", { class: "row" }, broken && button("Repair", repair, { class: "main" }),
        record.solution && button("Forget the intended answer", () => change((next) => delete next.solution))));
    if (bar.contains(typing)) return;
    refill(bar,
      labelled("Name", h("input", { value: record.id ?? "", size: 14, "data-key": "name", onchange: (event) => change((next) => (next.id = event.target.value)) })),
      labelled("New", choice([["", "…"], ...Object.entries(EDITORS).map(([family, { name }]) => [family, name])], "", (family) => open(EDITORS[family].blank))),
      button("Undo", undo, { disabled: !past.length, "data-key": "undo" }), button("Redo", redo, { disabled: !future.length, "data-key": "redo" }),
      button("Import", importing), button("Export", () => inTurn(() => exporting("puzzlesmith"))), button("Play it", () => inTurn(() => playPack([record], 0, true))));
  }

  // One question at a time, however fast the edits come.
  async function judge() {
    if (judging) return;
    const asked = record;
    judging = true;
    const reply = await ask("verify", { puzzle: asked, why: true, picture: true, timeout: 5 }).catch((error) => notify(error.message));
    judging = false;
    if (asked !== record) return judge();
    report = reply;
    redraw();
  }

  // Edits wait their turn, so that each is made to the draft that the last one left.
  const inTurn = (work) => (queue = queue.then(telling(work)).finally(() => record && redraw()));

  async function adopt(puzzle, remember, told = []) {
    const read = await ask("scene", { puzzle });
    if (!EDITORS[read.record.family]) throw new Error(`A ${read.record.family} puzzle cannot be edited here.`);
    remember();
    [record, scene, report, news] = [read.record, read.scene, null, told];
    past = past.slice(-MOST_UNDOS);
    memory.set("draft", record);
    memory.set("past", past);
    judge();
  }

  const onward = () => (record && past.push(record), (future = []));
  const open = (puzzle) => inTurn(() => adopt(puzzle, onward));
  const undo = () => inTurn(() => past.length && adopt(past.at(-1), () => (past.pop(), future.push(record))));
  const redo = () => inTurn(() => future.length && adopt(future.at(-1), () => (future.pop(), past.push(record))));

  function change(edit) {
    return inTurn(() => {
      const next = structuredClone(record);
      for (const key of kit.derived) delete next[key];
      edit(next);
      return adopt(next, onward);
    });
  }

  const repair = () =>
    inTurn(async () => {
      refill(status, h("p", {}, "… Looking for a repair"));
      const [best] = (await ask("repair", { puzzle: record, count: 1 })).repairs;
      if (!best) throw new Error("No repair was found. Unlock some clues, or forget the intended answer.");
      await adopt(best.puzzle, onward, best.edits.map((edit) => sentence(edit.replace(/ clues\[\d+\]/, ""))));
    });

  const closer = () => button("Close", () => sheet.close());

  function importing() {
    const [text, problem] = [h("textarea", { rows: 9, "aria-label": "A puzzle" }), h("p", { role: "alert" })];
    const file = h("input", { type: "file", "aria-label": "A file", onchange: async () => (text.value = await file.files[0].text()) });
    const read = () => ask("scene", { puzzle: text.value }).then((found) => (sheet.close(), open(found.record)), (error) => (problem.textContent = error.message));
    refill(sheet, h("h2", {}, "Import"), h("p", { class: "help" }, "One puzzle: a logic puzzle in English, a record, the text form, witnesspuzzles.com JSON or a Windmill link."), text, problem,
      h("div", { class: "row" }, file, button("Open", read, { class: "main" }), closer()));
    sheet.showModal();
  }

  async function exporting(to) {
    const text = await (to === "link" ? linkFor(record) : to === "svg" ? scene.svg : askText("convert", { puzzle: record, to }).catch((error) => error));
    const [failed, ending] = [text instanceof Error, { puzzlesmith: "json", witnesspuzzles: "json", svg: "svg" }[to] ?? "txt"];
    refill(sheet, h("h2", {}, "Export"), labelled("As", choice([...kit.formats, "svg", "link"], to, telling(exporting), { "data-key": "format" })),
      failed ? h("p", { role: "alert" }, text.message) : h("textarea", { rows: 9, readonly: true, value: text, "aria-label": "Exported", onfocus: (event) => event.target.select() }),
      h("div", { class: "row" }, !failed && button("Download", () => download(`${record.id || "puzzle"}.${ending}`, text), { class: "main" }), closer()));
    if (!sheet.open) sheet.showModal();
  }

  const node = h("section", {}, bar, h("div", { class: "split" }, stage, h("div", { class: "side" }, status, palette)), sheet);
  addEventListener("keydown", (event) => {
    const inField = event.target.matches("input, textarea");
    if (!node.hidden && !inField && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") event.shiftKey ? redo() : undo();
  });
  inTurn(() => adopt(memory.get("draft", EDITORS.witness.blank), () => {}));
  return { node, open };
}
