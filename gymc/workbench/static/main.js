// Draws the view that the address names, and draws it again when the files behind it change.

import { contents } from "./api.js";
import { h, swap } from "./dom.js";
import { frame, TABS } from "./frame.js";
import { listenForKeys, releaseKeys } from "./keys.js";
import { go, link, place, watchAddress } from "./links.js";
import { empty } from "./parts/controls.js";
import { compareView } from "./views/compare.js";
import { homeView } from "./views/home.js";

const POLL_MS = 1500;
const OPEN_MENU = CSS.supports("selector(:open)") ? "select:open" : "select:focus";
const page = document.getElementById("page");
let drawing = 0;
let shown = "";
let touched = 0;

/** What a view depends on. It is drawn again when this changes. */
function stampOf(open, { kind, name, query }) {
  const names = kind === "compare" ? [query.first, query.second] : [name];
  const entries = [...open.gyms, ...open.runs, ...open.evaluations];
  const mine = entries.filter((entry) => !names[0] || names.includes(entry.name));
  const marks = mine.map((each) => [each.stamp, each.problem, each.idle_seconds > 600]);
  return JSON.stringify([entries.length, open.evaluations.map((each) => each.stamp), marks]);
}

function viewOf(at, open, subject) {
  if (!at.kind) return homeView({ open });
  if (at.kind === "compare") return compareView({ ...at, open });
  const tab = Object.hasOwn(TABS, at.kind) && TABS[at.kind].find((each) => each.view === at.view);
  if (!tab) throw new Error("There is no such view.");
  if (!subject) throw new Error(`No ${at.kind} called ${at.name} is open. Name its folder after gymc view.`);
  if (subject.problem) throw new Error(subject.problem);
  return tab.draw({ ...at, open, subject });
}

async function draw({ quietly = false } = {}) {
  const [mine, at, hasLeft] = [++drawing, place(), watchAddress()];
  let open = { gyms: [], runs: [], evaluations: [] };
  let subject, view;
  page.setAttribute("aria-busy", "true");
  page.classList.toggle("quiet", quietly);
  try {
    open = await contents();
    if (mine !== drawing) return;
    const entries = [...open.gyms, ...open.runs, ...open.evaluations];
    if (!location.hash && entries.length === 1) {
      const kind = open.runs.length ? "run" : open.gyms.length ? "gym" : "evaluation";
      return go(link(kind, entries[0].name), { replace: true });
    }
    const ofKind = at.kind === "run" ? open.runs : at.kind === "evaluation" ? open.evaluations : entries;
    subject = ofKind.find((entry) => entry.name === at.name);
    view = await viewOf(at, open, subject);
  } catch (error) {
    view = h("main.sheet", empty("This cannot be shown", error.message, h("a", { href: link() }, "See what is open")));
  }
  // A click is lost if its element is replaced between the press and the release.
  while (quietly && page.querySelector(":active")) await new Promise(requestAnimationFrame);
  if (mine !== drawing || hasLeft()) return;
  document.body.classList.remove("paused");
  shown = stampOf(open, at);
  view.dataset.keep ??= `${at.kind}/${at.name}/${at.view}/${at.query.page ?? ""}`;
  swap(page, frame(at, open, subject, view));
  // The page itself never scrolls, so Space and Page Down need the focus to be in the part that does.
  if (document.activeElement === document.body || document.activeElement.closest(".tabs")) {
    (view.querySelector(".detail") ?? view).focus({ preventScroll: true });
  }
  if (!quietly) view.dispatchEvent(new Event("shown"));
  view.dispatchEvent(new Event("drawn"));
  page.setAttribute("aria-busy", "false");
  releaseKeys();
}

/** Drawing again would take a selection, a menu or a half-typed answer from under the user's hand. */
const isHeld = () => Boolean(page.querySelector(`${OPEN_MENU}, textarea:focus`)) || !getSelection().isCollapsed;

function isOccupied() {
  const inspecting = performance.now() - touched < 2 * POLL_MS && page.querySelector(".chart.inspected");
  return inspecting || isHeld() || page.querySelector(":active") || page.getAttribute("aria-busy") === "true";
}

async function poll() {
  if (!document.hidden) {
    const open = await contents().catch(() => null);
    document.body.classList.toggle("offline", !open);
    const isOutdated = Boolean(open) && stampOf(open, place()) !== shown;
    document.body.classList.toggle("paused", isOutdated && isHeld());
    if (isOutdated && !isOccupied()) await draw({ quietly: true });
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("hashchange", () => draw());
addEventListener("refresh", () => draw({ quietly: true }));
for (const kind of ["pointermove", "keydown"]) addEventListener(kind, () => (touched = performance.now()));
listenForKeys();
draw().then(() => setTimeout(poll, POLL_MS));
