// Exams and evaluations, each before and after training.

import { h } from "../dom.js";
import { bounds, signed, two, whole } from "../format.js";
import { link } from "../links.js";
import { badge, section, table } from "./controls.js";
import { gateBadge, intervalBar, splitName } from "./gate.js";

/** Each row has a `gate`, and may have the reward `before` training. */
function resultTable(first, rows) {
  const of = (cell) => (row) => row.gate && cell(row.gate, row);
  const interval = (estimate, format) => [
    h("strong", format(estimate.mean)),
    h("div.muted.small", bounds(estimate, format)),
  ];
  const bar = ({ overall }, { before }) =>
    intervalBar(overall.reward, { mark: overall.shortcut_reward, earlier: before });
  return table(
    [
      ...first,
      { title: "Tasks", number: true, cell: of((gate) => whole(gate.overall.tasks)) },
      { title: "Before", number: true, cell: of((_, row) => two(row.before)) },
      { title: "Reward", number: true, cell: of((gate) => interval(gate.overall.reward, two)) },
      { title: "", cell: of(bar) },
      { title: "Gain", number: true, cell: of((gate) => (gate.gain ? interval(gate.gain, signed) : two(null))) },
      { title: "Shortcut", number: true, cell: of((gate) => two(gate.overall.shortcut_reward)) },
      { title: "Gate", cell: (row) => (row.gate ? gateBadge(row.gate) : (row.problem ?? badge("unfinished"))) },
    ],
    rows,
  );
}

/** The exams that a run's gates have scored. */
export function examTable({ name, gates }) {
  const scored = gates.filter((gate) => gate.split.startsWith("exam-"));
  const rows = [...Map.groupBy(scored, (gate) => gate.split).values()].map((own) => ({
    gate: own.at(-1),
    before: own.length > 1 ? own[0].overall.reward.mean : null,
  }));
  const exam = ({ gate: { split } }) => h("a", { href: link("run", name, "changes", { split }) }, splitName(split));
  const columns = [
    { title: "Exam", cell: exam },
    { title: "Checkpoint", cell: ({ gate }) => gate.checkpoint },
  ];
  return rows.length > 0 && section("Exams", "Questions from outside the gym.", resultTable(columns, rows));
}

/** A row for each split of each evaluation. */
export function evaluationTable(evaluations) {
  const rows = evaluations.flatMap((each) =>
    each.results?.length ? each.results.map((result) => ({ ...each, ...result })) : [each],
  );
  const address = ({ name, gate }) => link("evaluation", name, "", { split: gate?.split });
  const columns = [
    {
      title: "Evaluation",
      cell: (row) => h("a.nowrap", { href: address(row), "data-row": "focus" }, h("strong", row.name)),
    },
    { title: "Of", cell: (row) => row.subject && [row.subject.name, row.harness && ", as an agent"] },
    { title: "On", cell: ({ gate }) => gate && splitName(gate.split) },
  ];
  return resultTable(columns, rows);
}
