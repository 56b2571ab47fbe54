// Two sets of answers to the same tasks, side by side.

import { h } from "../dom.js";
import { bounds, count, signed, two, whole } from "../format.js";
import { here, sampleLink } from "../links.js";
import { anyOf, badge, empty, notice, pager, section, segments, stat, table, tag } from "./controls.js";
import { repliesOf, reward, sourceLink, transcript } from "./episode.js";
import { intervalBar } from "./gate.js";
import { amendedNote } from "./trace.js";

const CHANGES = ["better", "worse", "same", "error"];

function difference({ overall, families, better, notes }, labels) {
  const { mean, low } = overall.difference;
  const ahead = better && `${labels[better === "first" ? 0 : 1]} is ahead, by ${two(Math.abs(mean))}.`;
  const doubt = low == null ? "The tasks are too few for an interval." : "The 95% interval holds 0.";
  const number = (title, cell) => ({ title, number: true, cell: ([, own]) => cell(own) });
  const columns = [
    { title: "Family", cell: ([name]) => h("a", { href: here({ family: name }) }, name) },
    number("Tasks", (own) => whole(own.tasks)),
    number(labels[0], (own) => two(own.first)),
    number(labels[1], (own) => two(own.second)),
    number("Difference", (own) => h("strong", signed(own.difference.mean))),
    { title: "95% interval", cell: ([, own]) => h("span.muted", bounds(own.difference, signed)) },
    { title: "", cell: ([, own]) => intervalBar(own.difference, { mark: 0, from: -1 }) },
  ];
  const meaning = better
    ? "The 95% interval, paired by task, leaves out 0. Whether it beats the shortcuts is for its gate to say."
    : doubt;
  return [
    h("div.banner", h("p", h("strong", ahead || "No difference is shown."), " ", meaning)),
    notes.map((note) => notice(note)),
    h(
      "div.stats",
      stat(labels[0], two(overall.first), `ahead on ${count(overall.first_wins, "task")}`),
      stat(labels[1], two(overall.second), `ahead on ${count(overall.second_wins, "task")}`),
      stat(
        `Difference on ${count(overall.tasks, "task")}`,
        signed(overall.difference.mean),
        bounds(overall.difference, signed),
      ),
    ),
    Object.keys(families).length > 1 && table(columns, Object.entries(families)),
  ];
}

function pairCard({ task, change, answers }, runs, labels) {
  const side = ({ line, episode }, place) =>
    h(
      "div.side",
      h(
        "header",
        runs[place].status
          ? h("a", { href: sampleLink(runs[place].name, line, task), title: "Its sample" }, reward(episode.reward))
          : reward(episode.reward),
        h("strong", labels[place]),
      ),
      transcript(repliesOf(episode), task.family),
      h("p.muted.small", episode.why),
    );
  return h(
    "article.card.pair",
    { "data-row": "focus", tabindex: -1 },
    h("header", badge(change), tag(task.family), h("span.grow"), sourceLink(runs[0].home, task)),
    h("p.scenario", { dir: "auto" }, task.question ?? task.scenario),
    amendedNote(runs[0].home, task),
    h("p.small", h("span.muted", "Reference "), h("code", task.reference_response)),
    h("div.sides", answers.map(side)),
  );
}

/** `runs` are two entries of what is open, and `labels` their names here. Only a run has a `status` and samples. */
export function pairedAnswers(paired, runs, labels) {
  if (!paired.comparison) {
    return empty("No task to compare", "No task was scored for both, with the same prompt and the same scorer.");
  }
  const all = Object.values(paired.changes).reduce((sum, number) => sum + number, 0);
  const kinds = CHANGES.filter((change) => paired.changes[change]).map((change) => [
    change,
    change,
    paired.changes[change],
  ]);
  const options = [["", "all", all], ...kinds].map(([value, name, number]) => [
    value,
    name,
    h("span.muted", whole(number)),
  ]);
  return [
    difference(paired.comparison, labels),
    section(
      "Task by task",
      `Better and worse are said of ${labels[1]}.`,
      h("div.filters", segments("change", options), anyOf("family", "Family", Object.keys(paired.comparison.families))),
      h(
        "div.stack",
        paired.rows.map((row) => pairCard(row, runs, labels)),
      ),
      pager(paired),
    ),
  ];
}
