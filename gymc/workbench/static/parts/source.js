// A rule as its source prints it, and as text. Both can point at some spans of it.

import { address } from "../api.js";
import { h, svg } from "../dom.js";
import { here } from "../links.js";
import { notice } from "./controls.js";

const ZOOMS = [100, 150, 200, 300];
const overlaps = (one, other) => one.start < other.end && other.start < one.end;

function zoomer(zoom) {
  const step = (by, key, sign, label) => {
    const to = ZOOMS[ZOOMS.indexOf(zoom) + by];
    const attributes = { href: here({ zoom: to > 100 ? to : null }), "data-key": key, "aria-label": label };
    return to ? h("a", attributes, sign) : h("span.off", sign);
  };
  return h("nav.segments.zoom", step(-1, "-", "−", "Zoom out"), h("span", `${zoom}%`), step(1, "+", "+", "Zoom in"));
}

function sheet(gym, rule, page, zoom) {
  const [left, top, right, bottom] = page.printed;
  const lines = rule.spans
    .filter((span) => span.page === page.number && span.box)
    .map((span) => {
      const [x, y, xEnd, yEnd] = span.box;
      return [span, svg("rect.line", { x: x - 1.5, y: y - 1, width: xEnd - x + 3, height: yEnd - y + 2, rx: 1.5 })];
    });
  const href = address(["gyms", gym, "page"], { id: rule.id, number: page.number });
  const picture = svg(
    "svg",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, role: "img", "aria-label": `Page ${page.number}` },
    svg("image", { href, width: page.width, height: page.height }),
    lines.map(([, box]) => box),
  );
  const caption = h("figcaption", `Page ${page.number}`);
  return { lines, element: h("figure.paper", { style: { width: `${zoom}%` } }, caption, picture) };
}

/** Spans count characters as Python does, so the text is cut by code points. */
function markedText(rule, spans) {
  const letters = Array.from(rule.text);
  const clauses = [];
  const walk = (clause, depth) => {
    clauses.push({ end: clause.end, depth });
    clause.children.forEach((child) => walk(child, depth + Boolean(clause.marker)));
  };
  rule.clauses.forEach((clause) => walk(clause, 0));
  let start = 0;
  return rule.text.split("\n").map((line) => {
    const end = start + Array.from(line).length;
    const inner = spans.flatMap((span) => [span.start, span.end]).filter((cut) => start < cut && cut < end);
    const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
    const depth = clauses.find((clause) => clause.end > start)?.depth ?? 0;
    const pieces = cuts.slice(1).map((cut, place) => {
      const piece = { start: cuts[place], end: cut };
      const text = letters.slice(piece.start, piece.end).join("");
      return spans.some((span) => overlaps(span, piece)) ? h("mark", text) : text;
    });
    start = end + 1;
    return h("p", { style: { marginInlineStart: `${Math.min(depth, 5)}em` } }, pieces);
  });
}

/** `point(spans)` marks those words, and `reveal()` scrolls to them. */
export function sourcePane(gym, rule, source, { asText, zoom: asked, controls }) {
  const zoom = ZOOMS.find((each) => each === Number(asked)) ?? 100;
  const sheets = asText ? [] : source.pages.map((page) => sheet(gym, rule, page, zoom));
  const text = !sheets.length && h("div.rule-text", { dir: "auto" });
  const line = rule.spans.find((span) => span.line)?.line;
  const scroller = h(
    "div.scroll",
    { "data-keep": `source/${rule.id}/${asText}`, tabindex: 0 },
    source.problem && notice(source.problem),
    text || sheets.map((each) => each.element),
  );
  const name = h("span.muted.clip.grow", source.name, line ? `, line ${line}` : "");

  function point(spans) {
    if (text) text.replaceChildren(...markedText(rule, spans));
    for (const [span, box] of sheets.flatMap((each) => each.lines)) {
      box.classList.toggle(
        "pointed",
        spans.some((other) => overlaps(span, other)),
      );
    }
    scroller.classList.toggle("pointing", spans.length > 0);
  }

  function reveal() {
    const target = scroller.querySelector(".pointed, mark") ?? scroller.querySelector(".line");
    const [box, pane] = [target?.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box && (box.top < pane.top || box.top > pane.top + pane.height * 0.6)) {
      scroller.scrollTop += box.top - pane.top - pane.height / 4;
    }
    if (box && (box.left < pane.left || box.right > pane.right)) scroller.scrollLeft += box.left - pane.left - 14;
  }

  const header = h("header", name, sheets.length > 0 && zoomer(zoom), controls);
  return { point, reveal, element: h("section.source", { "aria-label": "Source" }, header, scroller) };
}
