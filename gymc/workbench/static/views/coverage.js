// A gym at a glance: how much of the rulebook its tasks reach, and what was left out and why.

import { get } from "../api.js";
import { h } from "../dom.js";
import { count, sentence, share, two, whole } from "../format.js";
import { link, wordsOf } from "../links.js";
import { badge, fold, heading, notice, section, stat, table, tag } from "../parts/controls.js";
import { reviewList } from "../parts/review.js";

const SPLITS = ["train", "holdout", "transfer"];
export const REACHES = {
  computed: "tasks that apply it",
  textual: "only tasks on the wording",
  none: "no task",
};

export const reachOf = (rule) => (rule.computed ? "computed" : rule.tasks ? "textual" : "none");

/** For a rulebook in which no rule is executable. */
export function whyNoForms({ counts, language, has_drafts: drafted }) {
  if (!counts.rules || counts.norms) return null;
  if (drafted) return "None of the author's drafts could be used, so the tasks test only the wording.";
  const cause =
    language === "en"
      ? "No sentence of the source was read as a duty that can be executed."
      : `The source's language is “${language}”, and the built-in extractor reads English alone.`;
  return `${cause} So the tasks test only the wording. Build with --endpoint to have a model draft the rules.`;
}

function stats({ counts, language }, coverage) {
  const modal =
    coverage?.modal_rules > 0 &&
    `${whole(coverage.modal_rules_with_verdicts)} of ${count(coverage.modal_rules, "rule")}`;
  return h(
    "div.stats",
    counts.rules > 0 && stat("Rules", whole(counts.rules), `${whole(counts.norms)} executable forms`),
    modal && stat("Duties with verdict tasks", share(coverage.modal_share), `${modal} with must, shall or may not`),
    stat("Tasks", whole(counts.tasks), SPLITS.map((split) => `${whole(counts.splits[split])} ${split}`).join(" · ")),
    coverage &&
      language === "en" &&
      stat("Sentences skipped", whole(coverage.skipped.length), "left without an executable form"),
  );
}

function map(name, rules) {
  const cell = (rule) => {
    const state = rule.decision === "rejected" ? "rejected" : REACHES[reachOf(rule)];
    const loss = rule.dropped ? `. The next build drops ${count(rule.dropped, "task")}` : "";
    const label = `${rule.label} ${rule.title}: ${state}${loss}`;
    const href = link("gym", name, "rules", { rule: rule.id });
    const kind = `${reachOf(rule)} ${rule.decision ?? ""} ${rule.dropped ? "losing" : ""}`;
    // One stop for Tab. The keys j and k walk the rest.
    const tabindex = rule === rules[0] ? 0 : -1;
    return h(
      "a.reach",
      { class: kind, href, title: label, "aria-label": label, tabindex, "data-row": "focus" },
      rule.label,
    );
  };
  const key = Object.entries(REACHES).map(([reach, words]) =>
    h(
      "span",
      h("i.reach", { class: reach }),
      `${whole(rules.filter((rule) => reachOf(rule) === reach).length)} with ${words}`,
    ),
  );
  const cells = h("div.map", { class: rules.length > 150 && "dense" }, rules.map(cell));
  return section(
    "Coverage",
    "Every rule, in the order of the source.",
    h("div.card.padded", cells, h("div.legend", key)),
  );
}

/** `items` have a `rule` and a `reason`. Reasons that differ only in the words they quote go together. */
function byReason(name, key, items, describe) {
  const kind = (item) => item.reason.replace(/^"[^"]*"/, "a phrase").replace(/: "[^"]*"$/, "");
  const groups = [...Map.groupBy(items, kind)].sort((a, b) => b[1].length - a[1].length);
  const exact = (item) => item.reason !== kind(item) && h("p.muted.small", sentence(item.reason));
  const row = (item) =>
    h(
      "li",
      h("a.cite", { href: link("gym", name, "rules", { rule: item.rule, words: wordsOf(item.span) }) }, item.rule),
      h("span", describe(item), exact(item)),
    );
  const group = ([reason, own]) => {
    const bar = h("span.meter", h("i", { style: { width: `${(100 * own.length) / groups[0][1].length}%` } }));
    const summary = [h("span.grow", sentence(reason)), bar, h("strong.tally", whole(own.length))];
    return fold(`${key}/${reason}`, summary, h("ul.cited", own.map(row)));
  };
  return h("div.card.reasons", groups.map(group));
}

function families(name, counts) {
  const cell =
    (split) =>
    ([family, sizes]) =>
      sizes[split] ? h("a", { href: link("gym", name, "tasks", { family, split }) }, whole(sizes[split])) : "0";
  const columns = SPLITS.map((split) => ({ title: sentence(split), number: true, cell: cell(split) }));
  const first = {
    title: "Family",
    cell: ([family]) => h("a", { href: link("gym", name, "tasks", { family }) }, family),
  };
  return section(
    "Tasks",
    "Transfer holds what training never sees.",
    table([first, ...columns], Object.entries(counts.families)),
  );
}

function exams(name, reports) {
  const questions = (exam) => link("gym", name, "tasks", { split: `exam-${exam}` });
  const columns = [
    { title: "Exam", cell: ([exam]) => h("a", { href: questions(exam) }, exam) },
    { title: "Questions", number: true, cell: ([, report]) => whole(report.questions) },
    { title: "Train tasks left out as repeats", number: true, cell: ([, report]) => whole(report.train_left_out) },
  ];
  return section("Exams", "Questions from outside the gym, never trained on.", table(columns, Object.entries(reports)));
}

function attacks({ trials }) {
  const outcome = (trial) => (trial.passed ? "pass" : trial.accepted ? "accepted" : "fail");
  const limit = (trial) => `${["attack", "blind"].includes(trial.kind) ? "at most" : "at least"} ${two(trial.limit)}`;
  const columns = [
    { title: "Family", cell: (trial) => trial.family },
    { title: "Way of answering", wide: true, cell: (trial) => [trial.name, " ", tag(trial.kind)] },
    { title: "Tasks", number: true, cell: (trial) => whole(trial.tasks) },
    { title: "Reward", number: true, cell: (trial) => two(trial.mean) },
    { title: "Limit", number: true, cell: limit },
    { title: "", cell: (trial) => badge(outcome(trial)) },
  ];
  const missed = trials.filter((trial) => !trial.passed);
  return section(
    "The build's attacks on its reward",
    `${whole(trials.length - missed.length)} of ${count(trials.length, "trial")} kept to their limits.`,
    missed.length > 0 && table(columns, missed),
    fold("trials", "Every trial", table(columns, trials)),
  );
}

export async function coverageView({ name, subject }) {
  const { gym } = subject;
  const found = await get(["gyms", name]);
  const { coverage, rules } = found;
  const skipped = coverage?.skipped ?? [];
  const leftOut = found.left_out;
  const uncovered = coverage?.uncovered ?? [];
  return h(
    "main.sheet",
    heading(
      gym.title,
      tag(gym.kind),
      found.sources.map((source) => h("span", source.name)),
      h("code", { title: found.sha256 }, found.sha256.slice(0, 12)),
    ),
    whyNoForms(gym) && notice(h("strong", "No rule is executable."), " ", whyNoForms(gym)),
    leftOut > 0 &&
      notice(
        `The build left out ${count(leftOut, "drafted rule")}. `,
        h("a", { href: link("gym", name, "drafts") }, "See why"),
      ),
    found.warnings.map((warning) => notice(warning)),
    found.gaps.length > 0 &&
      fold("gaps", `The numbering skips in ${count(found.gaps.length, "place")}`, h("p", found.gaps.join(", "))),
    stats(gym, coverage),
    rules.length > 0 && map(name, rules),
    h(
      "div.columns",
      skipped.length > 0 &&
        section(
          "Skipped, and why",
          "A wrong label is worse than none.",
          byReason(name, "skipped", skipped, (item) => item.text),
        ),
      h(
        "div",
        families(name, gym.counts),
        gym.exams.length > 0 && exams(name, found.exams),
        uncovered.length > 0 &&
          section(
            "Rules that lack tasks",
            null,
            byReason(name, "uncovered", uncovered, (item) => `lacks ${item.lacks}`),
          ),
      ),
    ),
    found.rewards?.trials.length > 0 && attacks(found.rewards),
    found.reviews.length > 0 && reviewList(subject, found),
  );
}
