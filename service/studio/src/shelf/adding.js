// Adding puzzles to a pack of the setter's choice.

import { action, helpText, inRow, labeled, textBox } from "../controls.js";
import { el } from "../elements.js";
import { inDialog, notify } from "../screen.js";
import { counted } from "../words.js";
import { itemFor, nameOf, shelf } from "./store.js";

/** @import { Pack, PuzzleRecord } from "../types.js" */

/**
 * Adds the records to the end of the pack, and returns their items.
 * @param {Pack} pack
 * @param {PuzzleRecord[]} records
 */
export async function appendTo(pack, records) {
  const added = records.map(itemFor);
  await shelf.update(pack, ({ items }) => ({ items: [...items, ...added] }));
  return added;
}

/**
 * Asks which pack to add the records to, and returns where the first went.
 * @param {PuzzleRecord[]} records
 */
export async function addToAPack(records) {
  let name = "";
  const packs = shelf.all("pack");
  const chosen = await inDialog(
    `Add ${counted(records.length, "puzzle")} to a pack`,
    (/** @type {(pack: Pack | string) => void} */ close) => [
      el(
        "form",
        {
          class: "row",
          onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), close(name.trim() || "My pack")),
        },
        labeled(
          "A new pack's name",
          textBox(name, (typed) => (name = typed), { placeholder: "My pack" }),
          { class: "wide" },
        ),
        el("button", { class: "main" }, "Start it"),
      ),
      packs.length > 0 && helpText("Or one that is on the shelf:"),
      inRow(
        packs.map((pack) =>
          action([nameOf(pack), " ", el("small", {}, counted(pack.items.length, "puzzle"))], () => close(pack)),
        ),
      ),
    ],
  );
  if (chosen === undefined) return undefined;
  const pack = typeof chosen === "string" ? await shelf.addPack(chosen, []) : chosen;
  const [first] = await appendTo(pack, records);
  const text = `Added ${counted(records.length, "puzzle")} to “${nameOf(pack)}”.`;
  notify({ text, action: ["Open the pack", () => (location.hash = `pack=${pack.id}`)] });
  return { pack: pack.id, key: first.key };
}
