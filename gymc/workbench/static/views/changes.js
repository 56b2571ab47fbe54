// The same tasks before and after training.

import { get } from "../api.js";
import { h } from "../dom.js";
import { choice, empty, heading } from "../parts/controls.js";
import { splitName } from "../parts/gate.js";
import { pairedAnswers } from "../parts/pairs.js";

export async function changesView({ name, subject, query: { first_at, second_at, split, change, family, page } }) {
  const paired = await get(["pairs"], { first: name, second: name, first_at, second_at, split, change, family, page });
  const [before, after] = paired.sides;
  const { counts, exams } = subject.gym;
  const splits = [...["holdout", "transfer"].filter((each) => counts.splits[each]), ...exams];
  const options = splits.map((each) => [each, splitName(each)]);
  const content =
    before.checkpoints.length < 2
      ? empty("No later gate yet", `Only ${before.checkpoint} has been scored on these tasks.`)
      : before.checkpoint === after.checkpoint
        ? empty("Before and after are the same gate", "Choose another for one of them.")
        : pairedAnswers(paired, [subject, subject], [before.checkpoint, after.checkpoint]);
  return h(
    "main.sheet",
    h(
      "div.spread",
      heading("Before and after", "The same held-out tasks at two gates."),
      h(
        "div.filters",
        choice("first_at", "Before", before.checkpoints, before.checkpoint),
        choice("second_at", "After", after.checkpoints, after.checkpoint),
        splits.length > 1 && choice("split", "Split", options, split, { first_at: null, second_at: null }),
      ),
    ),
    content,
  );
}
