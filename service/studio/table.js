// A table at which one puzzle is played. Its referee is the server, or offline the puzzle's known solutions.
"use strict";

// A referee has judge(player), which gives the faults, and `helps`: buttons' names and what they do.
function table(scene, key, referee) {
  const [stage, status, aside] = [h("div", { class: "stage" }), h("div", { class: "status", role: "status" }), h("div", { class: "aside" })];
  const help = h("p", { class: "help" });
  let [player, turn] = [null, 0];

  const say = (kind, ...lines) => refill(fill(status, { "data-kind": kind }, []), lines.map((line) => h("p", {}, line)));

  function changed(moves) {
    turn++;
    say("");
    memory.set(`moves:${key}`, moves);
  }

  // A reply that comes after another move is about a position that is gone.
  async function asking(question, then) {
    const asked = ++turn;
    try {
      const reply = await question(player);
      if (asked === turn) then(reply);
    } catch (error) {
      say("bad", error.message);
    }
  }

  const submit = () =>
    asking(referee.judge, (faults) => {
      if (faults.length) player.blame(faults);
      faults.length ? say("bad", "✗ Not yet.", ...new Set(faults.map((fault) => sentence(fault.message)))) : say("good", "✓ Solved!");
      if (!faults.length) referee.solved?.();
    });

  function lay(moves) {
    player = PLAYERS[scene.family](scene, moves, { changed, submit, key });
    help.textContent = player.help;
    stage.replaceChildren(player.node);
  }

  function showSteps({ summary, steps, wrong }, at = 0) {
    if (wrong) player.blame([{ places: [wrong.what, wrong.at] }]);
    const move = (text, to) => button(text, () => showSteps({ summary, steps }, to), { disabled: !steps[to], "data-key": text });
    refill(aside, h("p", {}, h("strong", {}, summary)), steps.length > 0 && [
      h("div", { class: "row" }, move("← Back", at - 1), `Step ${at + 1} of ${steps.length}`, move("On →", at + 1)),
      h("p", {}, steps[at].text), scene.family === "witness" ? panelPicture(scene, steps[at].svg) : picture(steps[at].svg)]);
  }

  function helped(reply) {
    if (reply.steps) return showSteps(reply);
    lay(reply.moves);
    changed(reply.moves);
    if (reply.done?.(player)) submit();
  }

  lay(memory.get(`moves:${key}`));
  const helps = Object.entries(referee.helps).map(([name, question]) => button(name, () => asking(question, helped)));
  const restart = button("Start again", () => (memory.set(`ticks:${key}`, []), lay(null), changed(null), aside.replaceChildren()));
  const side = h("div", { class: "side" }, status, help, scene.notes && h("p", { class: "notes" }, scene.notes), h("div", { class: "row" }, helps, restart), aside);
  return h("div", { class: "split" }, stage, side);
}

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
