// Two runs side by side.

import { get } from "../api.js";
import { h } from "../dom.js";
import { complete, link } from "../links.js";
import { choice, empty, heading, notice, section, segments, table } from "../parts/controls.js";
import { gateChart, trainingCurves } from "../parts/curves.js";
import { gateBadge, runStatus, summaryTable } from "../parts/gate.js";
import { pairedAnswers } from "../parts/pairs.js";
import { settingText } from "./curves.js";

function differingSettings(runs) {
  const settings = runs.map(({ config, manifest }) => ({ ...config, gym: manifest.gym_sha256.slice(0, 12) }));
  const differing = Object.keys(settings[0]).filter(
    (name) => settingText(settings[0][name]) !== settingText(settings[1][name]),
  );
  const columns = [
    { title: "Setting", cell: (name) => h("code", name) },
    ...runs.map((run, place) => ({ title: run.name, cell: (name) => settingText(settings[place][name]) })),
  ];
  return section(
    "Settings that differ",
    differing.length ? null : "None do.",
    differing.length > 0 && table(columns, differing),
  );
}

function latestGates(runs, entries) {
  const rows = runs
    .map((run, place) => ({ run, entry: entries[place], summary: run.last?.overall }))
    .filter((row) => row.summary);
  const columns = [
    { title: "Run", cell: ({ run }) => h("a", { href: link("run", run.name) }, h("strong", run.name)) },
    { title: "Status", cell: ({ entry }) => runStatus(entry) },
    { title: "Latest gate", cell: ({ run }) => [run.last.checkpoint, " ", gateBadge(run.last)] },
  ];
  return rows.length > 0 && section("On the holdout", null, summaryTable(columns, rows));
}

async function answers(names, entries, { change, family, page }) {
  const paired = await get(["pairs"], { first: names[0], second: names[1], change, family, page });
  return pairedAnswers(
    paired,
    entries,
    paired.sides.map((side, place) => `${names[place]} at ${side.checkpoint}`),
  );
}

/** Settings under which two runs' rewards are not of the same thing. */
function mismatches(runs) {
  const only = (setting) => {
    const own = runs.filter((run) => run.config[setting]);
    return own.length === 1 && own[0].name;
  };
  const differs = (setting) => runs[0].config[setting] !== runs[1].config[setting];
  const shaping = ["shots", "max_new_tokens", "thinking"].filter(differs);
  return [
    runs[0].manifest.gym_sha256 !== runs[1].manifest.gym_sha256 &&
      "These runs have different gyms, so their rewards do not compare. Only the tasks that both have are paired.",
    only("harness") &&
      `${only("harness")} worked as an agent, and the other gave plain answers. Their rewards do not compare.`,
    shaping.length > 0 && `They differ in ${shaping.join(" and ")}, which shapes a gate's answers.`,
    only("shuffle_rewards") && `${only("shuffle_rewards")} is a control: RL saw its rewards in a random order.`,
  ].filter(Boolean);
}

export async function compareView({ open, query }) {
  const asked = location.hash;
  const usable = open.runs.filter((run) => !run.problem);
  if (usable.length < 2) return h("main.sheet", empty("It takes two runs", "Name both: gymc view RUN OTHER"));
  const one = usable.find((run) => run.name === query.first) ?? usable[0];
  const rest = usable.filter((run) => run !== one);
  const other =
    rest.find((run) => run.name === query.second) ?? rest.find((run) => run.gym.title === one.gym.title) ?? rest[0];
  const [entries, names] = [
    [one, other],
    [one.name, other.name],
  ];
  if (location.hash === asked) complete({ first: one.name, second: other.name, page: query.page });
  const runs = await Promise.all(names.map(async (name) => ({ name, ...(await get(["runs", name])) })));
  const gated = runs.every((run) => run.last);
  return h(
    "main.sheet",
    h(
      "div.spread",
      heading(
        "Two runs",
        segments("show", [
          ["", "Curves and settings"],
          ["answers", "Paired answers"],
        ]),
      ),
      h(
        "div.filters",
        choice(
          "first",
          "First",
          usable.map((run) => run.name),
          one.name,
        ),
        choice(
          "second",
          "Second",
          rest.map((run) => run.name),
          other.name,
        ),
      ),
    ),
    mismatches(runs).map((text) => notice(text)),
    query.show !== "answers"
      ? [latestGates(runs, entries), gateChart(runs), differingSettings(runs), trainingCurves(runs)]
      : gated
        ? await answers(names, entries, query)
        : empty("One of them has held no gate yet"),
  );
}
