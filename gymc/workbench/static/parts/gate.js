// What a gate found.

import { h } from "../dom.js";
import { bounds, count, duration, level, share, signed, two, whole } from "../format.js";
import { badge, choice, stat, table, tone } from "./controls.js";

const QUIET_SECONDS = 600;
const MARKS = { pass: "✓", fail: "✕", inconclusive: "?" };

/** Only the run's files are read, so a run counts as training for as long as they keep changing. */
export function runStatus(run) {
  if (run.status !== "unfinished")
    return badge(run.status, run.status === "stopped" ? "stopped by a gate" : run.status);
  if (run.idle_seconds <= QUIET_SECONDS) return h("span", { title: "Its files changed lately" }, badge("training"));
  return badge("unfinished", `unfinished, silent for ${duration(run.idle_seconds)}`);
}

export const splitName = (split) => split.replace(/^exam-(.*)/, "exam “$1”");

export function gateBadge({ checkpoint, outcome, recall_only: recall }) {
  if (checkpoint === "step-0") return badge("untrained");
  return badge(outcome, recall ? `${outcome}, measured recall alone` : outcome);
}

/** An estimate on the axis from `from` to 1, with a tick at `mark` and a ring at `earlier`. */
export function intervalBar({ mean, low, high }, { mark, earlier, from = 0 } = {}) {
  const offset = (value) => (Math.max(from, Math.min(1, value)) - from) / (1 - from);
  const at = (kind, value) => value != null && h("i", { class: kind, style: { left: `${offset(value) * 100}%` } });
  const range = low != null && { left: `${offset(low) * 100}%`, width: `${(offset(high) - offset(low)) * 100}%` };
  const parts = [range && h("i.range", { style: range }), at("tick", mark), at("ring", earlier), at("dot", mean)];
  return h("span.interval", { "aria-hidden": "true" }, parts);
}

export const BAR_KEY =
  "The dot is the reward and the band its interval. The tick is the best shortcut, and a ring is step 0.";

/** Each row has a `summary`, and may have the `earlier` summary of step 0. */
export function summaryTable(first, rows, { last = [], sortable = false } = {}) {
  const any = (figure) => rows.some((row) => row.summary[figure]);
  const column = (title, figure, format) => ({
    title,
    number: true,
    sort: sortable && figure,
    cell: (row) => format(row.summary[figure]),
  });
  const bar = ({ summary, earlier }) =>
    intervalBar(summary.reward, { mark: summary.shortcut_reward, earlier: earlier?.reward.mean });
  return table(
    [
      ...first,
      column("Tasks", "tasks", whole),
      column("Reward", "reward", (reward) => h("strong", two(reward.mean))),
      {
        title: "Interval",
        cell: ({ summary }) => h("span.muted.nowrap", summary.reward.low == null ? "too few" : bounds(summary.reward)),
      },
      { title: "", cell: bar },
      column("Shortcut", "shortcut_reward", two),
      column("Accuracy", "accuracy", share),
      rows.some((row) => row.summary.twin_accuracy != null) && column("Both twins", "twin_accuracy", share),
      column("Parsed", "parsed", share),
      any("errors") && column("Errors", "errors", whole),
      ...last,
    ],
    rows,
  );
}

function conclusion(gate) {
  const name = `The ${gate.look.final ? "final gate" : `gate at ${gate.checkpoint}`}`;
  const on = gate.split === "holdout" ? "" : ` on ${splitName(gate.split)}`;
  const unproven = gate.look.final
    ? "This run does not show that the model learned the gym."
    : "Learning is not shown at this gate.";
  const needed = gate.tasks_needed ? ` About ${count(gate.tasks_needed, "task")} would be needed to tell.` : "";
  const recall = gate.recall_only ? " It measured recall alone." : "";
  if (gate.checkpoint === "step-0") return [`The model before any training${on}.`, "Later gates are set against it."];
  if (gate.outcome === "pass")
    return [`${name}${on} passed.`, `The model does better than every baseline on these tasks.${recall}`];
  return [`${name}${on} ${gate.outcome === "fail" ? "failed" : "is inconclusive"}.`, unproven + needed + recall];
}

export function verdictBanner(gate, ...rest) {
  const [headline, meaning] = conclusion(gate);
  const kind = gate.checkpoint === "step-0" ? "" : tone(gate.outcome);
  return h("div.banner", { class: kind }, h("p", h("strong", headline), " ", meaning), rest);
}

/** Of an evaluation, whose policy need not have been trained. */
export function evaluationBanner({ outcome, split, recall_only: recall }) {
  const ended = { pass: "passed", fail: "failed", inconclusive: "is inconclusive" }[outcome];
  const headline = h("strong", `The gate on ${splitName(split)} ${ended}.`);
  return h("div.banner", { class: tone(outcome) }, h("p", headline, recall && " It measured recall alone."));
}

export function gateStats(gate) {
  const { overall } = gate;
  const gain = (label, estimate) => estimate && stat(label, signed(estimate.mean), bounds(estimate, signed));
  const tried = gate.version < 3 ? "best guess: this gate tried no other" : "best guess or word matcher";
  const interval = overall.reward.low == null ? "" : `, ${level(gate.confidence)} level`;
  return h(
    "div.stats",
    stat(`Reward on ${count(overall.tasks, "task")}`, two(overall.reward.mean), bounds(overall.reward) + interval),
    stat("Shortcut", two(overall.shortcut_reward), tried),
    gain("From seeing the rule", gate.without_rule?.difference),
    gain("Gain over step 0", gate.gain),
    gain("Beyond format", gate.gain_beyond_format),
    gain("From the warm-up", gate.warmup_gain),
    gain("From RL", gate.rl_gain),
  );
}

export function checkList(gate) {
  const item = ({ name, outcome, why, difference }) =>
    h(
      "li",
      h("span.mark", { class: tone(outcome), role: "img", "aria-label": outcome }, MARKS[outcome]),
      h("div.grow", h("strong", name), h("p.muted", why)),
      difference && h("div.figure", h("strong", signed(difference.mean)), h("p.muted", bounds(difference, signed))),
    );
  return h("ul.card.checks", gate.checks.map(item));
}

/** Choose among a run's gates. */
export function gatePicker({ gates, gate }) {
  const splits = [...new Set(gates.map((each) => each.split))];
  const options = splits.map((split) => [split, splitName(split)]);
  const checkpoints = gates.filter((each) => each.split === gate.split).map((each) => each.checkpoint);
  return h(
    "div.filters",
    choice("checkpoint", "Checkpoint", checkpoints, gate.checkpoint),
    splits.length > 1 && choice("split", "Split", options, gate.split, { checkpoint: null }),
  );
}
