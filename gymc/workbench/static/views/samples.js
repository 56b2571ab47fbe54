// Every episode of a run: a filtered list, and one in full.

import { get } from "../api.js";
import { h } from "../dom.js";
import { count, two } from "../format.js";
import { complete, here, link, tryLink } from "../links.js";
import { anyOf, chip, choice, empty, entry, notice, pager, search, section, tag } from "../parts/controls.js";
import { repliesOf, reward, scoreCard, sourceLink, transcript } from "../parts/episode.js";
import { amendedNote, traceFold } from "../parts/trace.js";

const FILTERS = [
  "phase",
  "step",
  "group",
  "checkpoint",
  "split",
  "family",
  "rule",
  "task",
  "least",
  "most",
  "text",
  "outcome",
];
const ORDERS = [["", "newest"], "oldest", ["lowest", "lowest reward"], ["highest", "highest reward"]];

function filters(name, query, gym, found) {
  const whole = { type: "number", min: 0, step: 1, placeholder: "any" };
  const fraction = { type: "number", step: "any", placeholder: "any" };
  return h(
    "div.filters",
    search("In the response"),
    anyOf("phase", "Phase", [
      ["train", "training"],
      ["gate", "gates"],
    ]),
    entry("step", "Step", whole),
    entry("group", "Group", whole),
    anyOf("checkpoint", "Gate", found.checkpoints),
    anyOf("split", "Split", [...Object.keys(gym.counts.splits), ...gym.exams]),
    anyOf("family", "Family", Object.keys(gym.counts.families)),
    anyOf("outcome", "Answer", ["right", "wrong", "unparsed", "cut off", "error"]),
    entry("least", "Reward from", fraction),
    entry("most", "Reward to", fraction),
    choice("order", "Order", ORDERS),
    chip("rule"),
    chip("task"),
    FILTERS.some((key) => query[key]) && h("a.button", { href: link("run", name, "samples") }, "Clear"),
  );
}

function tally({ total, mean, errors, bins }) {
  const bar = (number, place) => {
    const [least, most] = [place ? place / 10 : null, place < 9 ? (place + 1) / 10 - 1e-9 : null];
    const title = `${count(number, "episode")} with a reward ${place ? `from ${least}` : ""} ${place < 9 ? `below ${(place + 1) / 10}` : ""}`;
    const height = `${number ? Math.max(8, (100 * number) / Math.max(...bins)) : 0}%`;
    return h(
      "a",
      { href: here({ least, most: most?.toFixed(9) }), title, "aria-label": title, tabindex: -1 },
      h("i", { style: { height } }),
    );
  };
  const figures = `mean reward ${two(mean)}${errors ? `, without ${count(errors, "error")}` : ""}`;
  return h(
    "header",
    h("div.grow", h("strong.total", count(total, "episode")), h("div.muted.small", figures)),
    h("div.histogram", bins.map(bar)),
  );
}

function occasion({ phase, step, checkpoint, split, sample }, group) {
  return phase === "train" ? `step ${step} · group ${group} · sample ${sample + 1}` : `gate ${checkpoint} · ${split}`;
}

function item(row, selected) {
  const current = row.line === selected;
  return h(
    "a.item.sample",
    {
      href: here({ line: row.line }),
      "data-row": "select",
      "aria-current": current && "true",
      tabindex: current ? 0 : -1,
    },
    reward(row.reward),
    h(
      "span.grow",
      h("span.clip.response", row.response || h("em.muted", "nothing")),
      h("span.clip.muted.small", [occasion(row, row.grp), row.family, row.rule].filter(Boolean).join(" · ")),
    ),
  );
}

function others(rows, selected, label) {
  const row = (each) =>
    h(
      "a.item",
      { href: here({ line: each.line }), title: each.why, class: each.line === selected && "chosen" },
      reward(each.reward),
      h("span.muted.small.label", label(each)),
      h("span.clip.grow.response", each.response),
    );
  return h("div.card", rows.map(row));
}

function detail({ line, episode, task, prompt, group, peers, history }, home) {
  const tokens = episode.tokens > 0 && tag(count(episode.tokens, "token"));
  return [
    h(
      "header.row",
      h(
        "h1.grow",
        occasion(episode, group).replace(/^./, (letter) => letter.toUpperCase()),
      ),
      tag(task.family),
      tokens,
      tag(`ledger line ${line}`),
    ),
    scoreCard(
      episode,
      episode.scorer,
      sourceLink(home, task, { keyed: true }),
      h("a.button", { href: tryLink(home, task), "data-key": "t" }, "Try it"),
    ),
    h(
      "div.card",
      transcript(prompt, task.family),
      transcript(repliesOf(episode), task.family),
      transcript([{ role: "Reference", content: task.reference_response }]),
    ),
    amendedNote(home, task),
    traceFold(home, task),
    peers.length > 1 &&
      section(
        "Its group",
        "RL moves the model towards those above the group's mean.",
        others(peers, line, (each) => `sample ${each.sample + 1}`),
      ),
    history.length > 0 &&
      section(
        "This task at each gate",
        null,
        others(history, line, (each) => each.checkpoint),
      ),
  ];
}

export async function samplesView({ name, subject, query }) {
  const asked = location.hash;
  const wanted = Object.fromEntries([...FILTERS, "order", "page"].map((key) => [key, query[key]]));
  const found = await get(["runs", name, "samples"], wanted);
  const line = query.line ? Number(query.line) : found.rows[0]?.line;
  // New episodes join the list, and must not take the place of the one that is being read.
  const stays = line && subject.status === "unfinished" && location.hash === asked;
  if (stays) complete({ line });
  const sample = line && (await get(["runs", name, "sample"], { number: line }).catch((error) => ({ error })));
  const list = h(
    "nav.list",
    { "aria-label": "Episodes" },
    tally(found),
    h(
      "div.scroll",
      { "data-keep": JSON.stringify(wanted) },
      found.rows.map((row) => item(row, line)),
    ),
    pager(found),
  );
  return h(
    "main.panes.samples",
    { onshown: () => list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }) },
    filters(name, query, subject.gym, found),
    list,
    h(
      "div.scroll.detail.stack",
      { "data-keep": `sample/${line}`, tabindex: 0 },
      found.damaged > 0 &&
        notice(`${count(found.damaged, "line")} of the ledger cannot be read. Run gymc verify on this run.`),
      !sample ? empty("No episode matches") : sample.error ? empty(sample.error.message) : detail(sample, subject.home),
    ),
  );
}
