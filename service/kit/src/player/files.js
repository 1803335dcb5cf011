// Opening a pack of one's own, by a button or by dropping it on the page.

import { button, html } from "./dom.js";

/**
 * Returns a button that asks for a file, which `open` is given. So is a file that is dropped on the zone.
 * @type {(zone: HTMLElement, open: (file: File) => unknown) => HTMLElement}
 */
export function fileOpener(zone, open) {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    if (input.files?.length) await open(input.files[0]);
    input.value = ""; // or the same file could not be picked again
  });
  zone.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  zone.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  return html(
    "span",
    {},
    button("Open a pack", () => input.click(), { title: "Or drop a file here" }),
    input,
  );
}
