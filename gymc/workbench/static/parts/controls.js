// Small pieces that many views use. A control that has a `name` keeps its value under that name in the address.

import { h } from "../dom.js";
import { whole } from "../format.js";
import { go, here, place } from "../links.js";

const TONES = new Map(
  Object.entries({
    good: ["pass", "complies", "approved", "better", "used"],
    bad: ["fail", "violates", "rejected", "worse", "stopped", "in doubt"],
    unsure: ["inconclusive", "undetermined", "error", "unfinished", "accepted", "left out", "not written"],
    live: ["training"],
  }).flatMap(([tone, words]) => words.map((word) => [word, tone])),
);

export const tone = (word) => TONES.get(word) ?? "";
export const badge = (word, label = word) => h("span.badge", { class: tone(word) }, label);
export const tag = (text) => h("span.tag", text);
/** A rule without a number has its title as its label. */
export const named = ({ label, title }) => [h("strong", label), title !== label && [" ", title]];
export const empty = (title, ...rest) =>
  h(
    "div.empty",
    h("h2", title),
    rest.map((each) => h("p", each)),
  );
export const notice = (...text) => h("p.notice", text);
export const heading = (title, ...under) => h("header.heading", h("h1", title), h("div.under", under));

export function section(title, note, ...content) {
  return h("section.section", h("header", h("h2", title), note && h("p.muted", note)), content);
}

export function stat(label, value, note) {
  return h("div.stat", h("div.label", label), h("div.value", value), note && h("div.muted", note));
}

export function fold(key, summary, ...content) {
  return h("details.fold", { "data-keep": key }, h("summary", summary), content);
}

export function facts(entries) {
  return h(
    "dl.facts",
    entries.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

/** A column is `{ title, cell(row), number, sort }`. One with a `sort` name has a link that orders by it. */
export function table(columns, rows) {
  const shown = columns.filter(Boolean);
  const { sort } = place().query;
  const title = (column) => (column.sort ? h("a", { href: here({ sort: column.sort }) }, column.title) : column.title);
  const style = (column) => (column.number ? "number" : column.wide ? "wide" : "");
  const order = (column) => column.sort && column.sort === sort && "other";
  return h(
    "div.table",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          shown.map((each) => h("th", { class: style(each), "aria-sort": order(each) }, title(each))),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            shown.map((each) => h("td", { class: style(each) }, each.cell(row))),
          ),
        ),
      ),
    ),
  );
}

/** Options are values or `[value, label]`. `also` is what else changes in the address. */
export function choice(name, label, options, value = place().query[name] ?? "", also = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const onchange = (event) => go(here({ [name]: event.target.value, ...also }));
  const items = pairs.map(([own, text]) => h("option", { value: own, selected: own === value }, text));
  return h("label.field", h("span", label), h("select", { id: `field-${name}`, onchange }, items));
}

export const anyOf = (name, label, options) => choice(name, label, [["", "any"], ...options]);

export function entry(name, label, attributes = {}) {
  let timer;
  const oninput = ({ target }) => {
    clearTimeout(timer);
    target.dataset.typing = "";
    const apply = () => target.isConnected && target.validity.valid;
    timer = setTimeout(() => apply() && go(here({ [name]: target.value }), { replace: true }), 150);
  };
  const own = { id: `field-${name}`, value: place().query[name], autocomplete: "off", oninput };
  return h("label.field", h("span", label), h("input", { ...own, ...attributes }));
}

export const search = (label) => entry("text", label, { type: "search", "data-key": "/", placeholder: "Press /" });

/** A filter that a link has set, which a click removes. */
export function chip(name) {
  const value = place().query[name];
  return value && h("a.button", { href: here({ [name]: null }), title: "Remove" }, `${name} ${value} ✕`);
}

/** Links that set `name`, as one row of buttons. */
export function segments(name, options, value = place().query[name] ?? "") {
  const segment = ([own, ...label]) =>
    h("a", { href: here({ [name]: own }), "aria-current": own === value && "true" }, label);
  return h("nav.segments", options.map(segment));
}

export function pager({ total, page_rows: size }) {
  const page = Number(place().query.page ?? 0);
  const turn = (to, key, label) =>
    to >= 0 && (to < page || to * size < total)
      ? h("a.button", { href: here({ page: to || null }), "data-key": key }, label)
      : h("span.button.off", label);
  const range = `${whole(Math.min(total, page * size + 1))}–${whole(Math.min(total, (page + 1) * size))}`;
  const position = h("span.muted", `${range} of ${whole(total)}`);
  return (
    (total > size || page > 0) && h("nav.pager", turn(page - 1, "[", "Previous"), position, turn(page + 1, "]", "Next"))
  );
}
