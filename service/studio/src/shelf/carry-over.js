// Putting on the shelf what the first release kept in local storage: one draft and one pack. The old keys are left.

import { settings } from "../controls.js";
import { shelf } from "./store.js";

/** @import { PuzzleRecord } from "../types.js" */

export async function carryOver() {
  if (settings.get("carried-over")) return;
  const [draft, past, pack] = ["draft", "past", "pack"].map((key) => settings.get(key));
  // The ids are fixed, so that two tabs that start together make one of each.
  if (draft) {
    await shelf.addDraft(/** @type {PuzzleRecord} */ (draft), {
      id: "carried-draft",
      past: Array.isArray(past) ? past : [],
    });
  }
  if (Array.isArray(pack) && pack.length) {
    const { id } = await shelf.addPack("My pack", pack, "carried-pack");
    settings.set("playing", `${id}/${Number(settings.get("at")) + 1}`);
  }
  if (!shelf.unsaved.size) settings.set("carried-over", true);
}
