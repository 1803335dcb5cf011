// The Generate view: a form, a job's progress, and a gallery of its pack.
"use strict";

const MOST_SHOWN = 48;

function generateView(kit) {
  const [progress, gallery] = [h("div", { class: "row bar", role: "status" }), h("div", { class: "gallery" })];
  const more = [
    { name: "spread", metavar: "X,Y", help: "Two metrics, whose map the pack is to fill evenly." },
    { name: "ramp", help: "Order them from easy to hard." },
    { name: "allow_repeats", help: "Let the pack repeat a puzzle." },
  ];
  const form = orderForm(kit, "order", { family: "witness", count: "12" }, { verb: "Generate", mix: true, more: () => more, submit: start });

  async function start(given) {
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
    await hang(gallery, records, () => memory.get("job", id) === id);
  }

  progress.append(h("p", { class: "help" }, "Each puzzle is proved to have exactly one solution. They will appear here."));
  if (memory.get("job")) follow(memory.get("job")).catch(() => progress.replaceChildren());
  return { node: h("section", { class: "split narrow-first" }, form, h("div", {}, progress, gallery)) };
}
