// A rule's executable form, as a person would read it.

import { h } from "../dom.js";
import { fold, tag } from "./controls.js";

const KINDS = { must: "good", may: "good", steps: "good", "must not": "bad", unless: "unsure" };

/** `pointing(spans)` gives the attributes with which an element points at its words in the source. */
export function formCard({ id, citation, spans, clauses, sets, yaml, line }, pointing) {
  const place = `rules.yaml, line ${line}`;
  const header = h("header", pointing(spans), h("strong", citation), h("span.muted", "as it is executed"));
  const source = h("pre.code", yaml);
  if (!clauses.length && !sets) return h("article.card.norm", header, h("span.muted", place), source);

  function condition({ need, of, words, name, always, spans }) {
    if (of) return h("div.condition", h("div.need", `${need} of`), of.map(condition));
    const [before, limit, after] = words;
    return h(
      "div.fact",
      pointing(spans),
      h("span", before, limit && [h("strong.limit", limit), after], always != null && [" ", tag(`always ${always}`)]),
      h("code", name),
    );
  }

  const row = ([word, part]) => h("div.branch", h("span.word", { class: KINDS[word] ?? "" }, word), condition(part));
  const value = sets ? h("pre.code", sets) : null;
  return h("article.card.norm", header, clauses.map(row), value, fold(`yaml/${id}`, place, source));
}
