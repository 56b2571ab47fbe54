// How a task's answer follows from its facts, as the evaluator worked it out.

import { get } from "../api.js";
import { h } from "../dom.js";
import { link } from "../links.js";
import { badge, fold, notice, table } from "./controls.js";

// What was last shown for each task, so that an open trace keeps its height while its view is drawn again.
const shown = new Map();

export function worked({ facts, steps, answer, problem }) {
  const value = (text) => (text == null ? badge("undetermined", "unknown") : h("strong", text));
  const factColumns = [
    { title: "Fact", cell: (fact) => fact.words },
    { title: "Value", number: true, cell: (fact) => value(fact.value) },
  ];
  const stepColumns = [
    { title: "Clause", cell: (step) => [h("span.muted", step.rule), " ", h("code.nowrap", step.clause)] },
    { title: "Step", cell: (step) => step.words },
    { title: "Value", number: true, cell: (step) => value(step.value) },
  ];
  return [
    problem && notice(problem),
    facts.length > 0 && table(factColumns, facts),
    steps.length > 0 && table(stepColumns, steps),
    answer && h("p.conclusion", "So the answer is ", h("strong", answer), "."),
  ].filter(Boolean);
}

/** For a task under a changed rule, with a link to the same scenario under the real one. */
export function amendedNote(gym, { amended, original, real_answer: answer }) {
  const real = original && h("a", { href: link("gym", gym, "try", { task: original }) }, "See that task");
  const before = answer && ["Under the real rule the answer is ", h("strong", answer), ". "];
  return amended && h("p.notice.small", h("strong", "Amended: "), amended.replace(/\.?$/, ". "), before, real);
}

export function traceFold(gym, task) {
  if (!task.facts.length) return null;
  const key = `trace/${gym}/${task.task_id}`;
  const content = h("div.stack.trace", shown.has(key) && worked(shown.get(key)));
  const element = fold(key, "Facts and trace", content);
  element.addEventListener("toggle", async () => {
    if (!element.open) return;
    const failed = (error) => ({ facts: [], steps: [], problem: error.message });
    shown.set(key, await get(["gyms", gym, "trace"], { task: task.task_id }).catch(failed));
    content.replaceChildren(...worked(shown.get(key)));
  });
  return element;
}
