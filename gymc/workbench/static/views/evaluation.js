// What `gymc evaluate` found, with the answers before and after training where it has both.

import { get } from "../api.js";
import { h } from "../dom.js";
import { level } from "../format.js";
import { choice, empty, facts, fold, heading, notice, section } from "../parts/controls.js";
import { BAR_KEY, checkList, evaluationBanner, gateStats, splitName, summaryTable } from "../parts/gate.js";
import { pairedAnswers } from "../parts/pairs.js";
import { settingText } from "./curves.js";
import { baselines } from "./gates.js";

export async function evaluationView({ name, subject, query: { split, change, family, page } }) {
  const title = heading(name, h("span", `${subject.subject.name} on ${subject.gym.title}`));
  if (!subject.results.length) {
    return h("main.sheet", title, empty("It is unfinished", "Its results show here when every episode is in."));
  }
  const { gate, conditions, paired } = await get(["evaluations", name], { split, change, family, page });
  const splits = subject.results.map((each) => [each.gate.split, splitName(each.gate.split)]);
  const families = Object.entries(gate.families).map(([family, summary]) => ({ family, summary }));
  const settings = Object.entries(conditions).map(([setting, value]) => [setting, settingText(value)]);
  return h(
    "main.sheet",
    h("div.spread", title, splits.length > 1 && choice("split", "Split", splits, gate.split)),
    evaluationBanner(gate),
    subject.harness && notice("The model worked as an agent, with tools. That does not compare with plain answers."),
    gateStats(gate),
    h("div.columns", section("Checks", `Intervals at ${level(gate.confidence)}.`, checkList(gate)), baselines(gate)),
    section("By family", BAR_KEY, summaryTable([{ title: "Family", cell: (row) => row.family }], families)),
    fold("conditions", "Conditions", h("div.card.padded", facts(settings))),
    paired && section("Before and after", null, pairedAnswers(paired, [subject, subject], ["step-0", gate.checkpoint])),
  );
}
