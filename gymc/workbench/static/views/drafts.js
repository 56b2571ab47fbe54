// What an author model drafted, beside the fragments that it cites. The rules in doubt come first.

import { get } from "../api.js";
import { h } from "../dom.js";
import { sentence, whole } from "../format.js";
import { link, wordsOf } from "../links.js";
import { badge, chip, empty, fold, heading, pager, segments } from "../parts/controls.js";

function draftCard(gym, { id, model, standing, reason, disputed, fragments, yaml }) {
  const fragment = ({ number, rule, label, text, start, end }) =>
    h(
      "li",
      h("span.muted.small", `[${number}]`),
      h("span.grow", { dir: "auto" }, text),
      h("a.cite", { href: link("gym", gym, "rules", { rule, words: wordsOf({ start, end }) }) }, label),
    );
  const [rule, variables] = yaml ?? [];
  return h(
    "article.card.pair.draft",
    { "data-row": "focus", tabindex: -1 },
    h("header", badge(standing), h("span.grow", sentence(reason)), h("span.muted.small", model)),
    disputed.map((text) => h("p.notice.small", { dir: "auto" }, text)),
    h(
      "div.sides",
      h("ul.side.cited", fragments.map(fragment)),
      rule &&
        h(
          "div.side",
          h("pre.code", rule),
          variables && fold(`variables/${fragments[0]?.rule}/${id}`, "Its variables", h("pre.code", variables)),
        ),
    ),
  );
}

export async function draftsView({ name, query: { standing, rule, page } }) {
  const found = await get(["gyms", name, "drafts"], { standing, rule, page });
  const counts = Object.entries(found.standings);
  const all = counts.reduce((sum, [, number]) => sum + number, 0);
  const option = (value, label, number) => [value, label, h("span.muted", whole(number))];
  const options = [option("", "all", all), ...counts.map(([word, number]) => option(word, word, number))];
  const cards = found.rows.map((row) => draftCard(name, row));
  return h(
    "main.sheet",
    heading("Drafts", "Only a rule that is used gives tasks. To correct one, edit authored/drafts.yaml and build."),
    h("div.filters", segments("standing", options), chip("rule")),
    cards.length ? h("div.stack", cards) : empty("No draft to show"),
    pager(found),
  );
}
