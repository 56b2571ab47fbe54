// One rule: its page, its executable form and its scenarios.

import { get } from "../api.js";
import { h } from "../dom.js";
import { count, pages, sentence } from "../format.js";
import { link, tryLink, wordsOf } from "../links.js";
import { badge, empty, fold, named, notice, search, section, segments, tag } from "../parts/controls.js";
import { formCard } from "../parts/norm.js";
import { droppedNote, reviewer } from "../parts/review.js";
import { sourcePane } from "../parts/source.js";
import { amendedNote, traceFold } from "../parts/trace.js";
import { REACHES, reachOf, whyNoForms } from "./coverage.js";

const CASES = ["verdict", "question"];

const lost = (tasks) => h("span.badge.bad", { title: `The next build drops ${count(tasks, "task")}` }, `−${tasks}`);

function ruleList(name, rules, selected, { text, as, zoom }) {
  const item = (rule, place) => [
    rule.heading && rule.heading !== rules[place - 1]?.heading && h("h3", rule.heading),
    h(
      "a.item",
      {
        href: link("gym", name, "rules", { rule: rule.id, text, as, zoom }),
        "data-row": "select",
        "aria-current": rule.id === selected && "true",
        tabindex: rule.id === selected ? 0 : -1,
      },
      h("i.reach", { class: reachOf(rule), title: sentence(REACHES[reachOf(rule)]) }),
      h("span.clip.grow", { title: rule.title }, named(rule)),
      rule.dropped > 0 && rule.decision !== "rejected" && lost(rule.dropped),
      rule.decision && badge(rule.decision, rule.decision === "approved" ? "✓" : "✕"),
    ),
  ];
  return h(
    "nav.list",
    { "aria-label": "Rules" },
    h("header", search("Search the rules")),
    h(
      "div.scroll",
      { "data-keep": `rules/${name}` },
      rules.length ? rules.map(item) : h("p.empty", "No rule has those words."),
    ),
  );
}

function scenarios(tasks, { name, subject, query }, rule, pointing) {
  const verdict = (task) => task.answer.verdict ?? (task.family === "verdict" ? task.answer.text : null);
  const side = (task) =>
    h(
      "div.side",
      { class: task.task_id === query.task && "chosen" },
      verdict(task)
        ? h("header", badge(verdict(task)), h("span.muted.small", task.answer.citations?.join(", ")))
        : h("header", h("span.muted.small", "Answer"), h("code", task.reference_response)),
      h(
        "p.scenario",
        { dir: "auto" },
        task.question ?? task.pieces.map(([text, differs]) => (differs ? h("mark.differs", text) : text)),
      ),
      task.facts.length > 0 &&
        h(
          "p.given",
          task.facts.map((fact) => h("span", fact)),
        ),
      task.origin !== "built-in" && h("p.muted.small.origin", sentence(task.origin)),
      amendedNote(name, task),
      traceFold(name, task),
      droppedNote(task),
      h(
        "footer",
        h("a.button", { href: tryLink(name, task), "data-key": task.task_id === query.task && "t" }, "Try it"),
        reviewer(subject, "task", task.task_id, task.review),
        h("span.grow"),
        tag(task.split),
      ),
    );
  const spans = tasks[0].rule?.id === rule.id ? tasks[0].spans : [];
  return h("article.card.sides.scenarios", pointing(spans), tasks.map(side));
}

function analysis(found, at, pointing) {
  const { rule, forms, skipped, sets } = found;
  const card = (tasks) => scenarios(tasks, at, rule, pointing);
  function folded(key, label, own, open) {
    const summary = [label, h("span.muted", count(own.flat().length, "task"))];
    const group = fold(`${rule.id}/${key}/${at.query.task}`, summary, h("div.stack", own.map(card)));
    group.open = open || own.flat().some((task) => task.task_id === at.query.task);
    return group;
  }

  // A norm's verdicts and questions stand under it, to be checked against it.
  const under = (form) => sets.filter(([task]) => CASES.includes(task.family) && task.norm === form.id);
  const placed = new Set(forms.flatMap(under));
  const executed = forms.map((form) => {
    const [first, ...rest] = under(form);
    return h(
      "div.form",
      formCard(form, pointing),
      first && card(first),
      rest.length > 0 && folded(form.line, "More of its scenarios", rest),
    );
  });
  const families = [
    ...Map.groupBy(
      sets.filter((tasks) => !placed.has(tasks)),
      ([task]) => task.family,
    ),
  ];
  const skip = (each) =>
    h(
      "article.card.skipped",
      { ...pointing([each.span]), class: wordsOf(each.span) === at.query.words && "chosen" },
      h("strong", sentence(each.reason)),
      h("p.scenario.muted", each.text),
    );
  return [
    found.forms_problem && notice(found.forms_problem),
    found.edited && notice("rules.yaml was edited after the build. Build again to bring the scenarios up to date."),
    found.dropped > 0 &&
      notice(`The next build drops ${found.dropped} of this rule's ${count(found.tasks, "task")}.`),
    at.subject.gym.has_drafts &&
      h("a", { href: link("gym", at.name, "drafts", { rule: rule.id }) }, "See what the author drafted of it"),
    executed,
    !forms.length && !found.forms_problem &&
      h("p.muted", "This rule has no executable form. ", whyNoForms(at.subject.gym)),
    found.uncovered.map((gap) => h("p.muted", `It lacks ${gap.lacks}: ${gap.reason}.`)),
    skipped.length > 0 && section("Skipped, and why", null, h("div.stack", skipped.map(skip))),
    families.length > 0 &&
      section(
        placed.size ? "Other tasks" : "Tasks",
        null,
        families.map(([family, own], place) => folded(family, h("strong", family), own, !placed.size && place === 0)),
      ),
    found.tasks > sets.flat().length &&
      h(
        "a",
        { href: link("gym", at.name, "tasks", { rule: rule.id }) },
        `See all ${count(found.tasks, "task")} of this rule`,
      ),
  ];
}

export async function rulesView(at) {
  const { name, subject, query } = at;
  const listed = get(["gyms", name, "rules"], { text: query.text });
  const id = query.rule ?? (await listed.then((rules) => rules.find((rule) => rule.computed) ?? rules[0]))?.id;
  const [rules, found] = await Promise.all([
    listed,
    id != null && get(["gyms", name, "rule"], { id, task: query.task }),
  ]);
  const list = ruleList(name, rules, id, query);
  if (!found) return h("main.panes.rules", list, empty("No rule to show"));

  const { rule } = found;
  const controls =
    found.source.pages.length > 0 &&
    segments("as", [
      ["", "Page"],
      ["text", "Text"],
    ]);
  const source = sourcePane(name, rule, found.source, { asText: query.as === "text", zoom: query.zoom, controls });
  const chosen = found.sets.flat().find((task) => task.task_id === query.task);
  const [start, end] = query.words?.split("-").map(Number) ?? [];
  const rest = () => source.point(chosen?.rule.id === rule.id ? chosen.spans : query.words ? [{ start, end }] : []);
  const pointing = (spans) => {
    const point = () => (source.point(spans), source.reveal());
    return { onpointerenter: point, onfocusin: point, onpointerleave: rest, onfocusout: rest };
  };
  rest();

  const detail = h(
    "div.scroll.detail",
    { "data-keep": `rule/${rule.id}`, tabindex: 0 },
    h(
      "header.heading.spread",
      h(
        "div",
        h("div.under", [rule.title && rule.title !== rule.label && rule.label, pages(rule.pages)].filter(Boolean).join(" · ")),
        h("h1", rule.title || rule.label),
      ),
      reviewer(subject, "rule", rule.id, found.review, { keyed: true, label: rule.label }),
    ),
    query.task && !chosen && notice(`This gym has no task ${query.task} for this rule.`),
    analysis(found, at, pointing),
  );

  function onshown() {
    source.reveal();
    const fresh = list.querySelector(".scroll").scrollTop === 0 && !list.contains(document.activeElement);
    list.querySelector("[aria-current]")?.scrollIntoView({ block: fresh ? "center" : "nearest" });
    detail.querySelector(".chosen")?.scrollIntoView({ block: "center" });
  }

  return h("main.panes.rules", { onshown }, list, source.element, detail);
}
