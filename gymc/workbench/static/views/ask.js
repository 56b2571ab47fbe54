// Ask in your own words. The address holds the question, which finds the passages. Only Send asks a model, so that
// neither a reload nor a link from elsewhere spends anything.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { go, here, link, refresh } from "../links.js";
import { choice, heading, notice, section } from "../parts/controls.js";
import { worked } from "../parts/trace.js";

const WAYS = new Map([
  ["adapter", "this run's model"],
  ["endpoint", "the endpoint's model"],
  ["rules", "the executable rules"],
  ["passages", "nobody: only find the passages"],
]);

// The last question that was sent to a model, and what is being typed.
let sent = { key: "" };
let draft = { key: "" };

const keyOf = (...parts) => JSON.stringify(parts);

async function askModel(name, question, by) {
  const mine = (sent = { key: keyOf(name, question, by), waiting: true });
  try {
    mine.answer = await post(["gyms", name, "ask"], { question, by });
  } catch (error) {
    mine.problem = error.message;
  }
  mine.waiting = false;
  if (sent === mine) refresh();
}

function questionForm(name, question, by, ways) {
  const key = keyOf(name, question);
  const field = h("textarea", {
    id: "question",
    rows: 2,
    maxlength: 5000,
    dir: "auto",
    "aria-label": "Your question",
    "data-key": "/",
    placeholder: "Say what happened, and what you want to know",
    oninput: () => (draft = { key, text: field.value }),
    onkeydown: (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit(event),
  });
  field.value = draft.key === key ? draft.text : question;
  function onsubmit(event) {
    event.preventDefault();
    const text = field.value.toWellFormed().trim();
    if (!text || (sent.waiting && sent.key === keyOf(name, text, by))) return;
    draft = { key: "" };
    if (by !== "passages") askModel(name, text, by);
    if (text === question) refresh();
    else go(here({ question: text }));
  }
  const options = ways.map((way) => [way, WAYS.get(way)]);
  const hint = ways.length > 1 ? "" : "For an answer too, open a run or start gymc view with --endpoint.";
  return h(
    "form.answer.ask",
    { onsubmit },
    field,
    h(
      "div.filters",
      h("button.primary", "Send"),
      h("span.muted.small.grow", hint),
      ways.length > 1 && choice("by", "Answered by", options, by),
    ),
  );
}

function reply({ text, missing }, by) {
  const none = by === "rules" ? "The rules abstain." : "No answer.";
  return h(
    "div.card.padded.stack.reply",
    h("span.muted.small", `Answered by ${WAYS.get(by)}`),
    text ? h("p.scenario", { dir: "auto" }, text) : h("p.muted", none),
    missing.map((fact) => h("p", { dir: "auto" }, h("strong", "Ask for: "), fact)),
  );
}

function passage(gym, { rule, page, passage: words }) {
  const cite = h("a.cite", { href: link("gym", gym, "rules", { rule }) }, rule, page && ` · p. ${page}`);
  return h(
    "article.card.padded.stack.passage",
    h("header.row", cite),
    h("p.scenario", { dir: "auto" }, words),
  );
}

export async function askView({ name, subject, query }) {
  const ways = await get(["gyms", name, "ways"]);
  const by = ways.includes(query.by) ? query.by : ways[0];
  const question = query.question?.trim() ?? "";
  const found = question && (await post(["gyms", name, "ask"], { question }));
  const { answer, problem, waiting } = sent.key === keyOf(name, question, by) ? sent : {};
  const { citations = [], cautions = [], traces = [] } = answer ?? (found || {});
  const cards = citations.map((each) => passage(subject.home ?? name, each));
  const trace = (each) => h("div.card.padded.stack.trace", h("strong", each.query), worked(each));
  return h(
    "main.sheet.narrow",
    { onshown: () => question || document.getElementById("question").focus() },
    heading("Ask", "A question in your own words, with the rule and page that bear on it."),
    questionForm(name, question, by, ways),
    waiting && h("p.muted", { role: "status" }, `Waiting for ${WAYS.get(by)}…`),
    problem && notice(problem),
    answer && reply(answer, by),
    cautions.map((caution) => notice(caution)),
    cards.length > 0 &&
      (traces.length
        ? section("Rules", "Those that were executed", cards)
        : section("Passages", "Found by their words", cards)),
    traces.length > 0 && section("Facts and trace", "A model read the facts. Check them", traces.map(trace)),
  );
}
