// The controls that every view is made of.

import { Memory } from "../../kit/src/player/memory.js";
import { el } from "./elements.js";
import { attempt, inDialog } from "./screen.js";

/** @import { Content, Props } from "./elements.js" */

/** @typedef {Event & {currentTarget: HTMLInputElement}} FieldEvent */

/** Small things that the browser keeps, such as what is typed in forms. The rest is on the shelf. */
export const settings = new Memory(null);

/** @type {(label: Content, act: () => unknown, props?: Props) => Content} */
export const action = (label, act, props = {}) =>
  el("button", { type: "button", onclick: () => attempt(act), ...props }, label);

/** @type {(label: Content, address: string, props?: Props) => Content} */
export const linkTo = (label, address, props = {}) =>
  el("a", { class: "button", href: `#${address}`, ...props }, label);

/** @type {(...children: Content[]) => Content} */
export const inRow = (...children) => el("div", { class: "row" }, children);

/** @type {(...children: Content[]) => Content} */
export const helpText = (...children) => el("p", { class: "help" }, children);

/**
 * Returns the control under its label. Whatever comes with it, such as a message, is no part of the label.
 * @type {(text: string, control: Content, props?: Props) => Content}
 */
export function labeled(text, control, props = {}) {
  const [field, ...rest] = Array.isArray(control) ? control : [control];
  return el("div", { class: `labeled ${props.class ?? ""}` }, el("label", {}, el("span", {}, text), field), rest);
}

/**
 * Returns a field that calls `set` at every key. Its view must give it back that value.
 * @type {(value: string, set: (value: string) => unknown, props?: Props) => Content}
 */
export const textBox = (value, set, props = {}) =>
  el(props.rows ? "textarea" : "input", {
    value,
    oninput: (/** @type {FieldEvent} */ { currentTarget: { value: typed } }) => attempt(() => set(typed)),
    ...props,
  });

/** @type {(options: (string | string[])[], chosen: string, set: (value: string) => unknown, props?: Props) => Content} */
export const menu = (options, chosen, set, props = {}) =>
  el(
    "select",
    {
      value: chosen,
      onchange: (/** @type {FieldEvent} */ { currentTarget: { value } }) => attempt(() => set(value)),
      ...props,
    },
    options.map((each) => [each].flat()).map(([value, text = value]) => el("option", { value }, text)),
  );

/** @type {(text: Content, checked: boolean, set: (checked: boolean) => unknown, props?: Props) => Content} */
export const tickBox = (text, checked, set, props = {}) =>
  el(
    "label",
    { class: "tick" },
    el("input", { type: "checkbox", checked, onchange: () => attempt(() => set(!checked)), ...props }),
    text,
  );

/** @type {(label: string, open: (file: File) => unknown) => Content} */
export function fileButton(label, open) {
  /** @param {FieldEvent} event */
  function onchange({ currentTarget: input }) {
    const [file] = input.files ?? [];
    // The field is cleared, or the same file could not be picked again.
    if (file) attempt(() => open(file)).then(() => (input.value = ""));
  }
  return el("label", { class: "button" }, label, el("input", { type: "file", class: "unseen", onchange }));
}

/**
 * Returns the server's SVG as an image, in which no script can run.
 * @type {(svg: string | undefined, alt: string) => Content}
 */
export const pictureOf = (svg, alt) =>
  svg
    ? el("img", { class: "picture", alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` })
    : el("div", { class: "picture" });

/**
 * Returns one of the server's maps as real elements, whose parts with this attribute work as buttons.
 * @type {(svg: string, attribute: string, press: (value: string) => unknown) => Element}
 */
export function pressableMap(svg, attribute, press) {
  const node = document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
  node.role = "group";
  for (const part of /** @type {NodeListOf<SVGElement>} */ (node.querySelectorAll(`[${attribute}]`))) {
    const onclick = () => attempt(() => press(String(part.getAttribute(attribute))));
    Object.assign(part, { role: "button", tabIndex: 0, onclick, onkeydown: byKey(onclick) });
  }
  return node;
}

/**
 * Returns a handler by which Enter and Space press something that is no real button.
 * @type {(press: () => unknown) => (event: KeyboardEvent) => void}
 */
export const byKey = (press) => (event) => {
  if (!["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  press();
};

/**
 * Resolves to whether the user accepts these losses.
 * @type {(title: string, losses: string[], verb?: string) => Promise<boolean>}
 */
export const accepts = async (title, losses, verb = "Go ahead") =>
  (await inDialog(title, (close) => [
    el(
      "ul",
      { class: "listed", tabindex: 0 },
      losses.map((loss) => el("li", {}, loss)),
    ),
    inRow(
      action(verb, () => close(true), { class: "main" }),
      action("Cancel", () => close(false)),
    ),
  ])) === true;

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns the list with the item if it lacked it, and otherwise without.
 * @type {<T>(list: T[] | undefined, item: T) => T[]}
 */
export const toggled = (list = [], item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
