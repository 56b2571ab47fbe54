// Answer a task, turn by turn, and see what the gym's own scorer makes of it.

import { get, post } from "../api.js";
import { h, toast } from "../dom.js";
import { complete, go, link, refresh } from "../links.js";
import { choice, fold, heading, tag } from "../parts/controls.js";
import { scoreCard, sourceLink, transcript } from "../parts/episode.js";
import { droppedNote, reviewer } from "../parts/review.js";
import { amendedNote, traceFold } from "../parts/trace.js";

const TIPS = new Map([
  ["countdown", "Type the expression alone"],
  ["nerdle", "Type the equation alone"],
  ["alphabet-sort", "Type the names with commas. A * after a name marks it as new"],
]);
const SPEAKER = "You";

// Kept in the tab's storage, so that a reload goes on with the game.
const attempt = JSON.parse(sessionStorage.getItem("attempt")) ?? { key: "", moves: [], draft: "", verbatim: false };
const keep = (changes) => sessionStorage.setItem("attempt", JSON.stringify(Object.assign(attempt, changes)));
let moved = false;

async function anyTask(name, family) {
  const first = await get(["gyms", name, "tasks"], { family });
  const place = Math.floor(Math.random() * first.total);
  const { rows } = await get(["gyms", name, "tasks"], { family, page: Math.floor(place / first.page_rows) });
  if (!rows.length) throw new Error("This gym has no such task.");
  return rows[place % first.page_rows].task_id;
}

function toolForm(tool, send) {
  const fields = Object.entries(tool.parameters.properties ?? {}).map(([name, { type }]) => {
    const input = h("input", { autocomplete: "off" });
    const value = () => {
      try {
        return type === "string" ? input.value : JSON.parse(input.value);
      } catch {
        return input.value; // The gym then says what is wrong with it, as it would to a model.
      }
    };
    return { name, input, value };
  });
  function onsubmit(event) {
    event.preventDefault();
    const given = fields.filter((field) => field.input.value).map((field) => [field.name, field.value()]);
    send({ call: { name: tool.name, arguments: JSON.stringify(Object.fromEntries(given)) } });
  }
  return h(
    "form.tool",
    { onsubmit, "aria-label": tool.name },
    h("p.grow", h("code", tool.name), " ", h("span.muted", tool.description)),
    fields.map(({ name, input }) => h("label.field", h("span", name), input)),
    h("button", "Call"),
  );
}

function answerForm({ task, tools }, send) {
  const answer = h("textarea", {
    id: "answer",
    rows: 2,
    "aria-label": "Your answer",
    "data-key": "/",
    placeholder: TIPS.get(task.family) ?? "Type your answer",
    oninput: () => keep({ draft: answer.value }),
    onkeydown: (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit(event),
  });
  answer.value = attempt.draft;
  function onsubmit(event) {
    event.preventDefault();
    const text = answer.value.toWellFormed();
    answer.value = "";
    keep({ draft: "" });
    send({ text, verbatim: attempt.verbatim });
  }
  const onchange = (event) => keep({ verbatim: event.target.checked });
  const verbatim = h(
    "label.check",
    h("input", { type: "checkbox", checked: attempt.verbatim, onchange }),
    "Add no tags, as for a model",
  );
  return [
    h(
      "form.answer",
      { onsubmit },
      answer,
      h(
        "div.row",
        h("button.primary", "Send"),
        h("span.muted.small.grow", "Enter sends. Shift-Enter starts a line."),
        (TIPS.has(task.family) || tools.length > 0) && verbatim,
      ),
    ),
    tools.length > 0 &&
      h(
        "div.card.tools",
        tools.map((tool) => toolForm(tool, send)),
      ),
  ];
}

export async function tryView({ name, subject, query }) {
  const asked = location.hash;
  const id = query.task ?? (await anyTask(name, query.family));
  if (!query.task && location.hash === asked) complete({ task: id });
  const harness = query.form === "agent";
  const key = JSON.stringify([name, id, harness]);
  if (attempt.key !== key) keep({ key, moves: [], draft: "" });
  const played = await post(["gyms", name, "play"], { task: id, harness, moves: attempt.moves });
  const { task, over } = played;

  async function send(move) {
    const moves = [...attempt.moves, move];
    try {
      await post(["gyms", name, "play"], { task: id, harness, moves });
      keep({ moves });
      moved = true;
      refresh();
    } catch (error) {
      toast(error.message);
    }
  }

  function again() {
    keep({ moves: [], draft: "" });
    moved = true;
    refresh();
  }

  const another = () => go(link("gym", name, "try", { family: query.family, form: query.form }));
  const source = sourceLink(name, task, { keyed: true });
  if (!over) source?.replaceChildren("Its rule"); // The rule's number may be the answer.
  const families = Object.keys(subject.gym.counts.families);
  const score = played.score ?? { reward: null, parts: {}, why: played.error };
  function resume() {
    document.getElementById(over ? "again" : "answer").focus({ preventScroll: true });
    if (!attempt.moves.length) return;
    // The newest turn last, so that it wins where the window cannot hold both.
    const [form, turns] = [document.querySelector(".score, form.answer"), document.querySelectorAll(".turn")];
    for (const each of [form, turns[turns.length - 1]]) each.scrollIntoView({ block: "nearest" });
  }
  function ondrawn() {
    if (moved) resume();
    moved = false;
  }
  return h(
    "main.sheet.narrow",
    { onshown: () => document.activeElement.matches("main") && resume(), ondrawn, "data-keep": key },
    heading("Try it", tag(task.family), tag(task.split), h("code", task.task_id), source),
    h(
      "div.filters",
      families.length > 1 &&
        choice("family", "Draw from", [["", "any family"], ...families], undefined, { task: null }),
      choice("form", "Form", [
        ["", "a plain answer"],
        ["agent", "an agent with tools"],
      ]),
      h("button", { onclick: another, "data-key": "n" }, "Another task"),
      h("span.grow"),
      !subject.gym.exams.includes(task.split) && reviewer(subject, "task", task.task_id, task.review, { keyed: true }),
    ),
    droppedNote(task),
    h("div.card", transcript(played.prompt, task.family), transcript(played.transcript, task.family, SPEAKER)),
    over
      ? scoreCard(score, played.scorer, h("button", { id: "again", onclick: again }, "Try again"))
      : answerForm(played, send),
    fold(`reference/${id}`, "The reference answer", h("pre.code", task.reference_response)),
    amendedNote(name, task),
    traceFold(name, task),
  );
}
