// Building elements. Strings only ever become text, so a user's words cannot become markup.
"use strict";

function fill(node, props, children) {
  for (const [key, value] of Object.entries(props)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "css") for (const [name, own] of Object.entries(value)) node.style.setProperty(name, own);
    else if (key === "value" && node.tagName === "TEXTAREA") node.value = value;
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

const h = (tag, props = {}, ...children) => fill(document.createElement(tag), props, children);
const s = (tag, props = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
const button = (text, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, text);
const labelled = (text, control, props = {}) => h("label", props, h("span", {}, text), control);
const picture = (svg) => document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;

function choice(options, chosen, onchange, props = {}) {
  const items = options.map((each) => (Array.isArray(each) ? each : [each, each]));
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", { onchange: (event) => onchange(event.target.value), ...props }, items.map(option));
}

// Replace a part of the page, and keep the keyboard and its selection where they were.
function refill(host, ...children) {
  const { dataset, selectionStart, selectionEnd } = host.contains(document.activeElement) ? document.activeElement : {};
  host.replaceChildren();
  fill(host, {}, children);
  const heir = dataset?.key && [...host.querySelectorAll("[data-key]")].find((each) => each.dataset.key === dataset.key);
  if (heir) heir.focus();
  if (heir && heir.selectionStart != null) heir.setSelectionRange(selectionStart, selectionEnd);
  else if (heir?.type === "number") heir.select();
}

// Make a part of a picture work as a button does.
function pressable(node, onclick) {
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), onclick());
  fill(node, { role: "button", tabindex: 0, onclick, onkeydown }, []);
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Arrow keys move among elements whose keys are "x,y".
function arrowsMove(event) {
  const [step, at] = [ARROWS[event.key], event.target.dataset?.key?.split(",").map(Number)];
  if (!step || at?.length !== 2) return;
  event.preventDefault();
  for (let far = 1; far < 20; far++) {
    const next = event.currentTarget.querySelector(`[data-key="${at[0] + far * step[0]},${at[1] + far * step[1]}"]`);
    if (next) return next.focus();
  }
}

// Storage may be full or switched off. Then the page still works, and says that it cannot keep the work.
const memory = {
  get(key, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(`puzzlesmith:${key}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`puzzlesmith:${key}`, JSON.stringify(value));
    } catch {
      notify("This browser will not store the work, so a reload would lose it.");
    }
  },
};

function notify(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(notify.timer);
  notify.timer = setTimeout(() => (toast.textContent = ""), 7000);
}
