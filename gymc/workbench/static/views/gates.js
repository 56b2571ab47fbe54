import { get } from "../api.js";
import { h } from "../dom.js";
import { level, two } from "../format.js";
import { link } from "../links.js";
import { heading, section, table, tag } from "../parts/controls.js";
import {
  BAR_KEY,
  checkList,
  gateBadge,
  gatePicker,
  gateStats,
  intervalBar,
  summaryTable,
  verdictBanner,
} from "../parts/gate.js";

export function baselines({ overall, ceilings }) {
  const blind = Object.entries(overall.baselines);
  const rows = [
    { label: h("strong", "this model"), reward: overall.reward },
    { label: "the best shortcut or guess in each family", reward: { mean: overall.shortcut_reward } },
    ...Object.entries(overall.shortcuts).map(([label, mean]) => ({ label, reward: { mean } })),
    { label: "guessing: the best of these in each family", reward: { mean: overall.blind_reward } },
    ...blind.map(([label, mean]) => ({ label, reward: { mean } })),
    ...Object.entries(ceilings).map(([name, mean]) => ({
      label: [name, " ", tag("need not be beaten")],
      reward: { mean },
    })),
  ];
  const columns = [
    { title: "Policy", wide: true, cell: (row) => row.label },
    { title: "Reward", number: true, cell: (row) => two(row.reward.mean) },
    { title: "", cell: (row) => intervalBar(row.reward) },
  ];
  return section("Baselines", "Policies that do not understand the rules, on the same tasks.", table(columns, rows));
}

export async function gatesView({ name, query: { checkpoint, split } }) {
  const found = await get(["runs", name, "gate"], { checkpoint, split });
  const { gate, untrained } = found;
  const samples = (family) => link("run", name, "samples", { checkpoint: gate.checkpoint, split: gate.split, family });
  const families = Object.entries(gate.families).map(([family, summary]) => ({
    family,
    summary,
    earlier: untrained?.families[family],
  }));
  const open = (each) => {
    const href = link("run", name, "gates", { checkpoint: each.checkpoint, split: each.split });
    const current = each.checkpoint === gate.checkpoint && each.split === gate.split;
    return h("a.nowrap", { href, "data-row": "select", "aria-current": current && "true" }, each.checkpoint);
  };
  return h(
    "main.sheet",
    h("div.spread", heading("Gates", "Each scores held-out tasks with greedy answers."), gatePicker(found)),
    verdictBanner(gate, h("a.button", { href: samples() }, "See its answers")),
    gateStats(gate),
    h(
      "div.columns",
      section("Checks", `Intervals at ${level(gate.confidence)}, or wider for a regression.`, checkList(gate)),
      baselines(gate),
    ),
    section(
      "By family",
      BAR_KEY,
      summaryTable([{ title: "Family", cell: ({ family }) => h("a", { href: samples(family) }, family) }], families),
    ),
    section(
      "Every gate",
      "The adapter is the last checkpoint, not the one that scored best.",
      summaryTable(
        [
          { title: "Checkpoint", cell: open },
          { title: "Split", cell: (each) => each.split },
          { title: "Outcome", cell: gateBadge },
        ],
        found.gates.map((each) => ({ ...each, summary: each.overall })),
        { last: [{ title: "Level", number: true, cell: (each) => level(each.confidence) }] },
      ),
    ),
  );
}
