// The page that plays a pack with no server. Its gallery is plain markup, so it shows without scripts too.
"use strict";

const [gallery, playing] = ["gallery", "playing"].map((id) => document.getElementById(id));
const cards = [...gallery.querySelectorAll("figure")];
const unpacked = (text) => JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))));
const markSolved = (card) => card.classList.toggle("solved", memory.get(`solved:${card.dataset.puzzle}`, false));

function route() {
  const at = Number(location.hash.slice(1)) - 1;
  const card = cards[at];
  [gallery.hidden, playing.hidden] = [Boolean(card), !card];
  if (!card) return playing.replaceChildren();
  const { scene, answers, every } = unpacked(card.dataset.play);
  scene.svg = new XMLSerializer().serializeToString(card.querySelector("svg"));
  const done = (player) => answers.some(player.matches);
  const miss = every ? "that is not a solution" : "that is none of the solutions that this page knows, though there may be others";
  const referee = {
    judge: (player) => (done(player) ? [] : [{ places: [], message: miss }]),
    solved: () => (memory.set(`solved:${card.dataset.puzzle}`, true), markSolved(card)),
    helps: answers.length ? { "Show a move": (player) => ({ moves: player.toward(answers[0]), done }) } : {},
  };
  const link = (text, to) => h("a", { class: "button", href: `#${to ?? ""}`, hidden: to !== undefined && !cards[to - 1] }, text);
  const name = h("h2", {}, card.querySelector("figcaption").firstChild.textContent);
  refill(playing, h("div", { class: "row bar" }, name, link("All puzzles"), link("← Previous", at), link("Next →", at + 2)), table(scene, card.dataset.puzzle, referee));
}

cards.forEach(markSolved);
addEventListener("hashchange", route);
route();
