// A key presses the control that has it as its `data-key`, so the keyboard and the mouse share every action.

import { h } from "./dom.js";

const KEYS = [
  ["1 … 9", "Go to that tab"],
  ["h", "Everything that is open"],
  ["j  k", "Next and previous in the list"],
  ["]  [", "Next and previous page"],
  ["/", "Search"],
  ["a  x", "Approve or reject the rule or task. After x, type a note, then Enter"],
  ["+  -", "Zoom the source page"],
  ["p", "Go to the task's place in the source"],
  ["t", "Try the task"],
  ["n", "Try another task"],
  ["←  →", "Read a chart, step by step. Enter opens the step"],
  ["d", "Light or dark"],
  ["Esc", "Leave a field"],
];

export function showKeys() {
  const rows = KEYS.map(([keys, does]) => [
    h(
      "dt",
      keys.split("  ").map((key) => h("kbd", key)),
    ),
    h("dd", does),
  ]);
  const dialog = h(
    "dialog.keys",
    { "aria-label": "Keyboard shortcuts", onclose: () => dialog.remove(), onclick: () => dialog.close() },
    h("h2", "Keyboard"),
    h("dl", rows),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

/** A row that stands for a selection is opened. One that leads to another view only gets the focus. */
function move(by) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const selected = rows.findIndex((row) => row.hasAttribute("aria-current"));
  const at = selected >= 0 ? selected : rows.indexOf(document.activeElement);
  const row = rows[at < 0 ? 0 : at + by];
  row?.focus();
  if (row?.dataset.row === "select") {
    rows[at]?.removeAttribute("aria-current"); // At once, so that fast keys count from the new row.
    row.setAttribute("aria-current", "true");
    row.click();
  }
}

const FIELD = "input:not([type=checkbox]), textarea, select";
const EDITING = ["Enter", "Escape", "Backspace"];
const waiting = [];
let drawn = "";
let writes = 0;

const pathOf = (address) => address.split("?")[0];

/** Whether the page does not yet show what the last key or click asked for. */
const isBehind = () => writes > 0 || drawn !== location.hash || document.querySelector("#page[aria-busy=true]");

/** A list can be walked before its selection is drawn. Any other key would press a control of the view before. */
const mustWait = (key) => isBehind() && !(["j", "k"].includes(key) && pathOf(drawn) === pathOf(location.hash));

/** Says whether the key did anything. */
function press(key) {
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
  else if (control?.matches("input, textarea")) control.focus();
  else if (control) control.click();
  else return false;
  return true;
}

/** An earlier key that waited has opened this field. */
function type(field, key) {
  if (EDITING.includes(key) && key !== "Backspace") {
    field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  } else if (field.selectionStart != null) {
    const start = key === "Backspace" ? Math.max(0, field.selectionStart - 1) : field.selectionStart;
    field.setRangeText(key === "Backspace" ? "" : key, start, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input"));
  }
}

function replay() {
  while (waiting.length) {
    if (document.activeElement.matches(FIELD)) type(document.activeElement, waiting.shift());
    else if (mustWait(waiting[0])) return;
    else press(waiting.shift());
  }
}

/** The page now shows its address, so the keys that waited are pressed. */
export function releaseKeys() {
  drawn = location.hash;
  replay();
}

/** Keys wait until this write has ended. */
export async function holdKeys(write) {
  writes += 1;
  try {
    await write;
  } finally {
    writes -= 1;
    replay();
  }
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (target.matches(FIELD)) {
    if (key !== "Escape") return;
    target.blur();
  } else if (waiting.length ? key.length === 1 || EDITING.includes(key) : /^\S$/.test(key) && mustWait(key)) {
    waiting.push(key);
  } else if (!press(key)) return;
  event.preventDefault();
}

export function listenForKeys() {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
  addEventListener("keydown", onKey);
}
