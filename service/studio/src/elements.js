// Describing a part of the page, and patching the page to match.
//
// A view describes itself whole after every change. Elements are kept and only their differences are applied, so a
// redraw loses no focus, caret or half-made click. A library for this would need Node to install. Strings only ever
// become text, so a user's words cannot become markup.

/** @typedef {{[name: string]: unknown}} Props "onclick" is a handler, "--name" a CSS variable, and `key` its identity */
/** @typedef {{tag: string, props: Props, children: Content[]}} Described */
/** @typedef {Described | Node | string | number | false | null | undefined | Contents} Content */
/** @typedef {{length: number, [index: number]: Content}} Contents */

const LIVE_PROPS = ["value", "checked"];

/** @type {WeakMap<Node, Props>} what each of our elements was last given */
const givenProps = new WeakMap();

/** @type {(tag: string, props?: Props, ...children: Content[]) => Described} */
export const el = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * Makes the host's children match the content. A real node is put in as it is.
 * @type {(host: Element, content: Content) => void}
 */
export function patch(host, content) {
  const wanted = /** @type {Exclude<Content, Contents>[]} */ (/** @type {unknown[]} */ ([content]).flat(9));
  const old = [...host.childNodes];
  const keyed = new Map(old.map((node) => [givenProps.get(node)?.key, node]));
  const unkeyed = old.filter((node) => givenProps.get(node)?.key === undefined);
  const nodes = wanted.map((each) => {
    const key = each && typeof each === "object" && "tag" in each ? each.props.key : undefined;
    return nodeFor(each, key === undefined ? unkeyed.shift() : keyed.get(key), host);
  });
  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node) && node.parentNode === host) node.remove();
  nodes.forEach(
    (node, index) => host.childNodes[index] !== node && host.insertBefore(node, host.childNodes[index] ?? null),
  );
}

/** @type {(wanted: Exclude<Content, Contents>, old: Node | undefined, host: Element) => Node} */
function nodeFor(wanted, old, host) {
  if (wanted instanceof Node) return wanted;
  if (!wanted || typeof wanted !== "object") {
    const text = wanted || wanted === 0 ? String(wanted) : ""; // an absent child keeps its place, so that no other moves
    if (!(old instanceof Text)) return new Text(text);
    if (old.data !== text) old.data = text;
    return old;
  }
  const space = wanted.tag === "svg" ? "http://www.w3.org/2000/svg" : host.namespaceURI;
  const fits = old instanceof Element && old.localName === wanted.tag && givenProps.has(old);
  const node = /** @type {HTMLElement} */ (fits ? old : document.createElementNS(space, wanted.tag));
  const before = givenProps.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...wanted.props })) {
    if (name !== "key" && !LIVE_PROPS.includes(name) && before[name] !== wanted.props[name])
      setProp(node, name, wanted.props[name]);
  }
  patch(node, wanted.children);
  for (const name of LIVE_PROPS.filter((each) => each in wanted.props)) {
    if (Reflect.get(node, name) !== wanted.props[name]) Reflect.set(node, name, wanted.props[name]);
  }
  givenProps.set(node, wanted.props);
  return node;
}

/** @type {(node: HTMLElement, name: string, value: unknown) => void} */
function setProp(node, name, value) {
  if (name.startsWith("on"))
    Reflect.set(
      node,
      name,
      value ? (/** @type {Event} */ event) => void (/** @type {Function} */ (value)(event)) : null,
    );
  else if (name.startsWith("--")) node.style.setProperty(name, String(value ?? ""));
  else if (value === undefined || value === null || (value === false && !name.startsWith("aria-")))
    node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
}
