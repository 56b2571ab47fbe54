import { h } from "../dom.js";
import { count, two } from "../format.js";
import { link } from "../links.js";
import { heading, section, table, tag } from "../parts/controls.js";
import { evaluationTable } from "../parts/exams.js";
import { gateBadge, intervalBar, runStatus } from "../parts/gate.js";

function gymCard({ name, gym, problem }) {
  const sizes = gym && [gym.counts.rules && count(gym.counts.rules, "rule"), count(gym.counts.tasks, "task")];
  return h(
    "a.card.gym",
    { href: link("gym", name), "data-row": "focus" },
    h("div.row", h("strong.grow", name), gym && tag(gym.kind)),
    h("p.title", problem ?? gym.title),
    sizes && h("p.muted", sizes.filter(Boolean).join(" · ")),
  );
}

function runTable(runs) {
  const ofGate = (cell) => (run) => run.last && cell(run.last);
  const bar = ({ overall }) => intervalBar(overall.reward, { mark: overall.shortcut_reward });
  return table(
    [
      {
        title: "Run",
        cell: (run) => h("a.nowrap", { href: link("run", run.name), "data-row": "focus" }, h("strong", run.name)),
      },
      { title: "Status", cell: (run) => run.problem ?? runStatus(run) },
      { title: "Model", cell: (run) => run.model },
      { title: "Gym", cell: (run) => run.gym && h("a", { href: link("gym", run.home) }, run.gym.title) },
      { title: "Latest gate", cell: ofGate(gateBadge) },
      { title: "Holdout", number: true, cell: ofGate((gate) => h("strong", two(gate.overall.reward.mean))) },
      { title: "", cell: ofGate(bar) },
      { title: "Shortcut", number: true, cell: ofGate((gate) => two(gate.overall.shortcut_reward)) },
    ],
    runs,
  );
}

export function homeView({ open: { gyms, runs, evaluations } }) {
  return h(
    "main.sheet",
    heading("Workbench", `${count(gyms.length, "gym")} and ${count(runs.length, "run")}. Press ? for the keys.`),
    gyms.length > 0 && section("Gyms", null, h("div.gyms", gyms.map(gymCard))),
    runs.length > 0 &&
      section("Runs", runs.length > 1 && h("a", { href: link("compare") }, "Set two side by side"), runTable(runs)),
    evaluations.length > 0 && section("Evaluations", null, evaluationTable(evaluations)),
  );
}
