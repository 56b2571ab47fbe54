// A gate's results, rule by rule.

import { get } from "../api.js";
import { h } from "../dom.js";
import { count, pages } from "../format.js";
import { link } from "../links.js";
import { empty, heading, named, search, section, table } from "../parts/controls.js";
import { BAR_KEY, gatePicker, summaryTable } from "../parts/gate.js";

/** The gate has them worst first. A count puts the most first, and any other figure the least. */
function sorted(rows, figure) {
  const value = ({ summary }) => (figure === "reward" ? summary.reward.mean : summary[figure]) ?? 2;
  const sign = ["tasks", "errors"].includes(figure) ? -1 : 1;
  return figure ? rows.toSorted((a, b) => sign * (value(a) - value(b))) : rows;
}

export async function resultsView({ name, subject, query: { checkpoint, split, sort, text = "" } }) {
  const found = await get(["runs", name, "gate"], { checkpoint, split });
  const { gate, untrained } = found;
  const earlier = new Map(untrained?.rules.map((each) => [each.rule, each.summary]));
  const words = text.trim().toLowerCase();
  const isNamed = (each) => each.label.toLowerCase() === words;
  const holdsWords = (each) => `${each.label} ${each.title}`.toLowerCase().includes(words);
  const matches = [...gate.rules, ...found.untested].some(isNamed) ? isNamed : holdsWords;
  const rows = gate.rules.filter(matches).map((each) => ({ ...each, earlier: earlier.get(each.rule) }));
  const untested = found.untested.filter(matches);
  const samples = (each) =>
    link("run", name, "samples", { checkpoint: gate.checkpoint, split: gate.split, rule: each.rule });
  const rule = (each) =>
    h("a.excerpt", { href: samples(each), "data-row": "focus" }, h("strong", each.label), " ", each.title);
  const page = (each) =>
    h("a.cite", { href: link("gym", subject.home, "rules", { rule: each.rule }) }, pages(each.pages) || "rule");
  const filters = gatePicker(found);
  filters.prepend(search("Rule"));
  return h(
    "main.sheet",
    h(
      "div.spread",
      heading("Results by rule", `${count(gate.rules.length, "rule")}, worst first. A few tasks say little of a rule.`),
      filters,
    ),
    rows.length
      ? summaryTable([{ title: "Rule", wide: true, cell: rule }], sorted(rows, sort), {
          last: [{ title: "Source", cell: page }],
          sortable: true,
        })
      : !untested.length && empty("No rule to show"),
    rows.length > 0 && h("p.muted.small", BAR_KEY),
    untested.length > 0 &&
      section(
        "Not tested",
        `This gate says nothing of ${count(untested.length, "rule")}.`,
        table(
          [
            { title: "Rule", wide: true, cell: named },
            { title: "Why", cell: (each) => each.reason },
            { title: "Source", cell: page },
          ],
          untested,
        ),
      ),
  );
}
