// One draft as a file or a link.

import { action, download, inRow, labeled, menu } from "../controls.js";
import { el } from "../elements.js";
import { writeExactly } from "../exact-json.js";
import { Query } from "../query.js";
import { inDialog } from "../screen.js";
import { callServer, setup } from "../server.js";
import { titleOf } from "../shelf/store.js";

/** @import { PuzzleRecord } from "../types.js" */

/** @type {Record<string, [label: string, ending: string]>} */
const EXPORTS = {
  puzzlesmith: ["JSON", "json"],
  text: ["Text", "txt"],
  link: ["A link to this studio", "txt"],
  svg: ["A picture (SVG)", "svg"],
  witnesspuzzles: ["For witnesspuzzles.com", "json"],
  sparc: ["For SPaRC", "json"],
  windmill: ["For The Windmill", "txt"],
};

/** @param {PuzzleRecord} record */
export function exportDraft(record) {
  let chosen = "puzzlesmith";
  const link = `${location.origin}${location.pathname}#puzzle=${encodeURIComponent(writeExactly({ ...record, certificate: undefined, origin: undefined }))}`;
  const query = new Query("", {
    /** @type {(route: string, to: string) => Promise<string>} */
    send: async (_, to) =>
      to === "link"
        ? link
        : (
            await callServer("POST", to === "svg" ? "render" : "convert", {
              puzzle: record,
              to: to === "svg" ? undefined : to,
            })
          ).text(),
  });
  const forms = [...new Set([...Object.keys(EXPORTS), ...setup.formats])].filter(
    (name) => record.family === "witness" || !["witnesspuzzles", "windmill", "sparc"].includes(name),
  );
  return inDialog("Export", () => {
    const text = query.about(chosen);
    const save = () => download(`${titleOf(record)}.${EXPORTS[chosen]?.[1] ?? "txt"}`, text ?? "");
    const selectAll = (/** @type {{currentTarget: HTMLTextAreaElement}} */ { currentTarget }) => currentTarget.select();
    return [
      labeled(
        "As",
        menu(
          forms.map((name) => [name, EXPORTS[name]?.[0] ?? name]),
          chosen,
          (name) => (chosen = name),
        ),
      ),
      el("textarea", { rows: 9, readonly: true, value: text ?? "", "aria-label": "Exported", onfocus: selectAll }),
      query.trouble(),
      inRow(action("Download", save, { class: "main", disabled: text === undefined })),
    ];
  });
}
