// The charts of one run, or of two in the same axes.

import { h } from "../dom.js";
import { sentence, two } from "../format.js";
import { link } from "../links.js";
import { chart } from "./chart.js";
import { fold, section } from "./controls.js";

const COLOURS = ["first", "second"];
const SHARE = [0, 1];
const FIGURES = [
  ["reward", "Training reward", SHARE],
  ["accuracy", "Training accuracy", SHARE],
  ["parsed", "Answers that parse", SHARE],
  ["entropy", "Entropy, nats a token", [0]],
  ["answer_tokens", "Tokens in an answer", [0]],
];
const FURTHER = [
  ["loss", "Loss"],
  ["grad_norm", "Gradient norm"],
  ["learning_rate", "Learning rate"],
  ["kl", "KL from the base model"],
  ["clipped", "Tokens clipped"],
  ["logprob_gap", "Sampler's log-probability gap"],
  ["truncated", "Answers cut off"],
  ["turns", "Turns"],
  ["errors", "Errors"],
  ["seconds", "Seconds a step"],
  ["tokens_per_second", "Tokens a second"],
];

/** `runs` are overviews, each with its `name`. */
function curve(runs, phase, [figure, title, spans = [0]]) {
  const series = runs.map((run, place) => {
    const { step, [figure]: values = [] } = run.curves[phase];
    const label = runs.length > 1 ? run.name : title;
    return { label, colour: COLOURS[place], points: values.map((y, row) => ({ x: step[row], y })) };
  });
  const open = (step) => link("run", runs[0].name, "samples", { phase: "train", step, order: "oldest" });
  const end = Math.max(...runs.map((run) => run.curves[phase].step.at(-1) ?? 0));
  const format = spans === SHARE ? two : undefined;
  return chart({ title, series, spans, end, format, open: runs.length === 1 && phase === "train" && open });
}

export function trainingCurves(runs) {
  const parts = new Set(
    runs.flatMap((run) => Object.keys(run.curves.train)).filter((name) => name.startsWith("parts.")),
  );
  const groups = Math.max(...runs.map((run) => run.config.groups));
  const figures = [...FIGURES, ["constant_groups", "Groups that taught nothing", [0, groups]]];
  const grid = (phase, own) =>
    h(
      "div.charts",
      own.map((figure) => curve(runs, phase, figure)),
    );
  const has = (phase) => runs.some((run) => run.curves[phase].step.length);
  const warmup = [
    ["loss", "Warm-up loss"],
    ["grad_norm", "Warm-up gradient norm"],
    ["learning_rate", "Warm-up rate"],
  ];
  const note = "Sampled answers to a few train tasks a step. They show the optimiser at work, and are no result.";
  return [
    has("train") &&
      section(
        "RL",
        note,
        grid("train", figures),
        parts.size > 0 &&
          fold(
            "parts",
            "Parts of the reward",
            grid(
              "train",
              [...parts].map((name) => [name, sentence(name.slice(6)), SHARE]),
            ),
          ),
        fold("further", "The optimiser and speed", grid("train", FURTHER)),
      ),
    has("warmup") && section("Warm-up", "Supervised steps on the gym's demonstrations.", grid("warmup", warmup)),
  ];
}

export function gateChart(runs) {
  const gates = runs.flatMap((run) => run.gates);
  const order = (gate) => gate.step + (gate.checkpoint === "warmup" ? 0.5 : 0);
  const names = [...new Set(gates.sort((a, b) => order(a) - order(b)).map((gate) => gate.checkpoint))];
  const points = (run, split, value) =>
    run.gates
      .filter((gate) => gate.split === split)
      .map((gate) => ({ x: names.indexOf(gate.checkpoint), ...value(gate) }));
  const rewards = (run, split) => points(run, split, ({ overall }) => ({ ...overall.reward, y: overall.reward.mean }));
  const shortcut = (run, split) => points(run, split, ({ overall }) => ({ y: overall.shortcut_reward }));
  if (names.length < 2) return null;
  const [only] = runs;
  const beside = { colour: "second", joined: false, shift: 12 };
  const series =
    runs.length === 1
      ? [
          { label: "holdout", colour: "first", dots: true, points: rewards(only, "holdout") },
          { label: "shortcut", colour: "neutral", dashed: true, points: shortcut(only, "holdout") },
          { label: "transfer", ...beside, dots: true, points: rewards(only, "transfer") },
          { label: "shortcut on transfer", ...beside, dashed: true, points: shortcut(only, "transfer") },
        ]
      : runs.flatMap((run, place) => [
          {
            label: run.name,
            colour: COLOURS[place],
            shift: 10 * place - 5,
            dots: true,
            points: rewards(run, "holdout"),
          },
          { label: "shortcut", colour: COLOURS[place], dashed: true, points: shortcut(run, "holdout") },
        ]);
  return chart({
    title: "Reward at each gate",
    note: "Greedy answers to held-out tasks, with each gate's interval. The shortcut is the best guess or word matcher.",
    series,
    names,
    spans: SHARE,
    format: two,
    height: 250,
    open: runs.length === 1 && ((place) => link("run", only.name, "gates", { checkpoint: names[place] })),
  });
}
