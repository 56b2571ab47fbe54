// A conversation, and the score that it got.

import { h } from "../dom.js";
import { two } from "../format.js";
import { ruleLink } from "../links.js";
import { tag } from "./controls.js";

const SPEAKERS = new Map([
  ["user", "Gym"],
  ["system", "System"],
  ["tool", "Tool"],
]);
const NERDLE_HINT = /^(\S{8}) gets ((?:[012] ){7}[012])/;
const HINTS = ["right", "elsewhere", "absent"];

export function reward(value) {
  const kind = value == null ? "unsure" : value >= 0.995 ? "good" : value <= 0.005 ? "bad" : "";
  return h("span.reward", { class: kind }, value == null ? "error" : two(value));
}

/** From a reward to the place in the source that it rests on. */
export function sourceLink(gym, task, { keyed = false } = {}) {
  const attributes = task.rule && { href: ruleLink(gym, task), "data-key": keyed && "p" };
  return attributes && h("a.cite", attributes, task.rule.label, task.page && ` · p. ${task.page}`);
}

function tiles(text) {
  const [, guess, hints] = NERDLE_HINT.exec(text) ?? [];
  const tile = (hint, place) => h("span", { class: HINTS[hint] }, guess[place]);
  return guess && h("div.tiles", { "aria-hidden": "true" }, hints.split(" ").map(tile));
}

function turn(message, family, speaker) {
  const own = message.role === "assistant";
  const calls = message.tool_calls ?? [];
  return h(
    "div.turn",
    { class: own ? "own" : message.role === "tool" ? "tool" : "" },
    h("div.speaker", own ? speaker : (SPEAKERS.get(message.role) ?? message.role), message.truncated && tag("cut off")),
    h(
      "div.said",
      family === "nerdle" && message.role === "user" && tiles(message.content),
      message.content ? h("div.text", { dir: "auto" }, message.content) : !calls.length && h("em.muted", "nothing"),
      calls.map((call) => h("div.call", h("strong", call.name), " ", call.arguments)),
    ),
  );
}

export function transcript(messages, family, speaker = "Model") {
  return h(
    "div.transcript",
    messages.map((message) => turn(message, family, speaker)),
  );
}

export function repliesOf(episode) {
  const only = { role: "assistant", content: episode.response, truncated: episode.truncated };
  return episode.transcript.length ? episode.transcript : [only];
}

/** `score` is an episode or a score. */
export function scoreCard(score, scorer, ...links) {
  const parts = Object.entries(score.parts).map(([name, value]) => tag(`${name} ${Number.isInteger(value) ? value : two(value)}`));
  return h(
    "div.card.score",
    reward(score.reward),
    h(
      "div.grow",
      h("p.why", score.why),
      h("div.row", score.answer != null && tag(`read as “${score.answer}”`), parts, h("span.muted.small", scorer)),
    ),
    h("div.links", links),
  );
}
