// The bar above every view.

import { h } from "./dom.js";
import { showKeys, switchTheme } from "./keys.js";
import { go, link } from "./links.js";
import { pendingBanner } from "./parts/review.js";
import { askView } from "./views/ask.js";
import { changesView } from "./views/changes.js";
import { coverageView } from "./views/coverage.js";
import { curvesView } from "./views/curves.js";
import { draftsView } from "./views/drafts.js";
import { evaluationView } from "./views/evaluation.js";
import { gatesView } from "./views/gates.js";
import { resultsView } from "./views/results.js";
import { rulesView } from "./views/rules.js";
import { samplesView } from "./views/samples.js";
import { tasksView } from "./views/tasks.js";
import { tryView } from "./views/try.js";

export const TABS = {
  gym: [
    { view: "", label: "Overview", draw: coverageView },
    { view: "rules", label: "Rules", draw: rulesView, needsRules: true },
    { view: "tasks", label: "Tasks", draw: tasksView },
    { view: "try", label: "Try it", draw: tryView },
    { view: "drafts", label: "Drafts", draw: draftsView, needsDrafts: true },
    { view: "ask", label: "Ask", draw: askView, needsRules: true },
  ],
  run: [
    { view: "", label: "Overview", draw: curvesView },
    { view: "gates", label: "Gates", draw: gatesView },
    { view: "rules", label: "By rule", draw: resultsView, needsRules: true },
    { view: "samples", label: "Samples", draw: samplesView },
    { view: "changes", label: "Before and after", draw: changesView },
    { view: "ask", label: "Ask", draw: askView, needsRules: true },
  ],
  evaluation: [{ view: "", label: "Results", draw: evaluationView }],
};

function switcher(at, open) {
  const current = at.name ? link(at.kind, at.name) : link();
  const option = (value, label) => h("option", { value, selected: value === current }, label);
  const group = (label, options) => options.length > 0 && h("optgroup", { label }, options);
  const holders = [...open.runs, ...open.evaluations];
  const copies = holders.filter((run) => run.home === run.name || link("gym", run.name) === current);
  return h(
    "select.switcher",
    { id: "switcher", "aria-label": "Gym or run", onchange: (event) => go(event.target.value) },
    option(link(), "Everything"),
    group("Gyms", [
      ...open.gyms.map((gym) => option(link("gym", gym.name), gym.name)),
      ...copies.map((run) => option(link("gym", run.name), `the gym of ${run.name}`)),
    ]),
    group(
      "Runs",
      open.runs.map((run) => option(link("run", run.name), run.name)),
    ),
    group(
      "Evaluations",
      open.evaluations.map((each) => option(link("evaluation", each.name), each.name)),
    ),
  );
}

function tabsOf(at, open, subject) {
  if (at.kind === "compare") return [{ label: "Compare", href: location.hash, current: true }];
  if (!subject?.gym || !Object.hasOwn(TABS, at.kind)) return [];
  const tabs = TABS[at.kind]
    .filter((tab) => !tab.needsRules || subject.gym.counts.rules)
    .filter((tab) => !tab.needsDrafts || subject.gym.has_drafts)
    .map((tab) => ({ label: tab.label, href: link(at.kind, at.name, tab.view), current: tab.view === at.view }));
  if (at.kind === "gym") return tabs;
  const compare = { label: "Compare", href: link("compare", "", "", { first: at.name }) };
  if (at.kind === "run" && open.runs.length > 1) tabs.push(compare);
  return [...tabs, { label: "Its gym", href: link("gym", subject.home) }];
}

export function frame(at, open, subject, view) {
  const tabs = tabsOf(at, open, subject);
  document.title = [tabs.find((tab) => tab.current)?.label, at.name, "gymc"].filter(Boolean).join(" · ");
  view.tabIndex = -1;
  return h(
    "div.frame",
    h("button.skip", { onclick: () => view.focus() }, "Skip to the content"),
    h(
      "header.bar",
      h("a.brand", { href: link(), "data-key": "h" }, h("img", { src: "icon.svg", alt: "" }), "gymc"),
      switcher(at, open),
      h(
        "nav.tabs",
        { "aria-label": "Views" },
        tabs.map(({ label, href, current }, place) =>
          h("a", { href, "data-key": place + 1, "aria-current": current && "page" }, label),
        ),
      ),
      h("span.held", { role: "status" }, "Paused, with news waiting. Click elsewhere to go on"),
      h("span.lost", "The workbench has stopped"),
      h("button.plain", { id: "theme", onclick: switchTheme, "data-key": "d", "aria-label": "Light or dark" }, "◐"),
      h("button.plain", { id: "keys", onclick: showKeys, "data-key": "?", "aria-label": "Keyboard shortcuts" }, "?"),
    ),
    h("div", at.kind === "gym" && subject?.pending && pendingBanner(subject.pending)),
    view,
  );
}
