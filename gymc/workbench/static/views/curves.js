// A run at a glance, live while it trains.

import { get } from "../api.js";
import { h } from "../dom.js";
import { duration, whole } from "../format.js";
import { link } from "../links.js";
import { facts, fold, heading, notice, section } from "../parts/controls.js";
import { gateChart, trainingCurves } from "../parts/curves.js";
import { evaluationTable, examTable } from "../parts/exams.js";
import { checkList, gateStats, runStatus, verdictBanner } from "../parts/gate.js";

export const settingText = (value) =>
  value == null ? "unset" : Array.isArray(value) ? value.join(", ") || "none" : String(value);

function progress({ curves, config }) {
  const stage = (label, done, total) =>
    total > 0 &&
    h(
      "label.progress",
      h("span", label),
      h("progress", { value: done, max: total }),
      h("span.muted", `${whole(done)} of ${whole(total)}`),
    );
  return h(
    "div.row.stages",
    stage("Warm-up", curves.warmup.step.length, config.warmup_steps),
    stage("RL", curves.train.step.length, config.steps),
  );
}

// The last that were shown for each run, which stay until the new ones come.
const warned = new Map();

/** They are worked out from the whole ledger, so the rest of the view does not wait for them. */
function trainerWarnings(name) {
  const notices = () => (warned.get(name) ?? []).map((text) => notice(text));
  const element = h("div.stack.warnings", notices());
  get(["runs", name, "warnings"])
    .catch((error) => [`The trainer's warnings cannot be read. ${error.message}`])
    .then((found) => {
      if (JSON.stringify(found) === JSON.stringify(warned.get(name)) && element.children.length) return;
      warned.set(name, found);
      element.replaceChildren(...notices());
    });
  return element;
}

function unmet(gate) {
  const checks = gate.checks.filter((check) => check.outcome !== "pass");
  return gate.checkpoint !== "step-0" && checks.length > 0 && checkList({ checks });
}

export async function curvesView({ name, subject, open }) {
  const run = { name, ...(await get(["runs", name])) };
  const { manifest, config, last } = run;
  const evaluations = open.evaluations.filter((each) => each.gym_sha256 === manifest.gym_sha256);
  const unfinished = manifest.status === "unfinished";
  const machine = [manifest.device, manifest.dtype, !unfinished && run.seconds != null && duration(run.seconds)];
  const versions = Object.entries({ gymc: manifest.gymc_version, ...manifest.versions });
  const settings = Object.entries(config).map(([setting, value]) => [setting, settingText(value)]);
  return h(
    "main.sheet",
    heading(
      name,
      runStatus(subject),
      h("span", `${manifest.model.name} on ${subject.gym.title}`),
      h("span", machine.filter(Boolean).join(" · ")),
    ),
    unfinished && progress(run),
    last
      ? [verdictBanner(last, h("a.button", { href: link("run", name, "gates") }, "See the checks")), unmet(last)]
      : h("div.banner", h("p", "The first gate, on the untrained model, has not ended yet.")),
    run.cautions.map((text) => notice(text)),
    trainerWarnings(name),
    subject.gym.exams.length > 0 && examTable(run),
    last && section("On the holdout", null, gateStats(last), gateChart([run])),
    evaluations.length > 0 && section("Evaluations on this gym", null, evaluationTable(evaluations)),
    trainingCurves([run]),
    fold("settings", "Settings and software", h("div.card.padded", facts([...settings, ...versions]))),
  );
}
