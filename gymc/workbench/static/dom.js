// Every element of the page is made here, and a string always becomes a text node. Nothing is ever parsed as HTML.

function fill(element, classes, rest) {
  const first = rest[0];
  const attributes = first && Object.getPrototypeOf(first) === Object.prototype ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name === "class") classes.push(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  for (const child of rest.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

/** `h("a.chip", { href }, "text", child)`. The attributes may be left out, and so may null and false children. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

// Kept across views, so that going back finds a list where it was left.
const before = new Map();

/** Show `next` in `parent`, with the focus and whatever has a `data-keep` scrolled and opened as they were. */
export function swap(parent, next) {
  const kept = (root) => [...root.querySelectorAll("[data-keep]")];
  for (const each of kept(parent)) before.set(each.dataset.keep, [each.scrollTop, each.open, each.scrollLeft]);
  const focused = document.activeElement;
  parent.replaceChildren(next);
  const twin = focused.id
    ? document.getElementById(focused.id)
    : focused.hash && [...next.querySelectorAll("a")].find((link) => link.hash === focused.hash);
  // The old field itself stays, or letters typed while the page loaded would be lost.
  if (twin && focused.matches("input")) {
    if (focused.value === twin.value) delete focused.dataset.typing;
    else if (!("typing" in focused.dataset)) focused.value = twin.value;
    twin.replaceWith(focused);
  }
  for (const each of kept(next).filter((each) => each.matches("details") && before.has(each.dataset.keep))) {
    each.open = before.get(each.dataset.keep)[1];
  }
  for (const each of kept(next)) {
    const [top = 0, , left = 0] = before.get(each.dataset.keep) ?? [];
    each.scrollTo(left, top);
  }
  if (twin) (twin.isConnected ? twin : focused).focus({ preventScroll: true });
}

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 5000);
}
