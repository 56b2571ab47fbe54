import { get } from "../api.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { tryLink } from "../links.js";
import { anyOf, badge, chip, empty, heading, pager, search, table, tag } from "../parts/controls.js";
import { sourceLink } from "../parts/episode.js";
import { droppedNote } from "../parts/review.js";

export async function tasksView({ name, subject: { gym }, query: { family, split, rule, text, page } }) {
  const found = await get(["gyms", name, "tasks"], { family, split, rule, text, page });
  const scenario = (task) =>
    h("a.excerpt", { href: tryLink(name, task), "data-row": "focus", dir: "auto" }, task.scenario || task.task_id);
  const columns = [
    { title: "Task", wide: true, cell: scenario },
    { title: "Reference", cell: (task) => h("code.excerpt.answer", task.reference_response) },
    { title: "Family", cell: (task) => tag(task.family) },
    { title: "Split", cell: (task) => task.split },
    gym.counts.rules > 0 && { title: "Rule", cell: (task) => sourceLink(name, task) },
    found.rows.some((task) => task.review || task.dropped) && {
      title: "Review",
      cell: (task) => [task.review && badge(task.review.decision), droppedNote(task)],
    },
  ];
  return h(
    "main.sheet",
    heading("Tasks", `${count(found.total, "task")}. Open one to answer it yourself.`),
    h(
      "div.filters",
      search("Words, answer, rule or id"),
      anyOf("family", "Family", Object.keys(gym.counts.families)),
      anyOf("split", "Split", [...Object.keys(gym.counts.splits), ...gym.exams]),
      chip("rule"),
    ),
    found.rows.length ? table(columns, found.rows) : empty("No task matches"),
    pager(found),
  );
}
