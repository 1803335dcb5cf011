// How a page hears from its players. `puzzlesmith.d.mts` lists their events and properties.

const news = /** @type {HTMLElement} */ (document.getElementById("news"));
news.textContent = "Solve a puzzle, and sample.js will say so here.";

for (const player of document.querySelectorAll("puzzle-player")) {
  player.addEventListener("solved", ({ detail }) => {
    const solved = player.progress.filter(Boolean).length;
    news.textContent = `You solved ${detail.record.id}: that is ${solved} of ${player.progress.length}.`;
  });
  player.addEventListener("finished", () => {
    news.textContent = "You have finished. Well done!";
  });
}
