// A line chart that fits its box, and can be read with the pointer or the arrow keys.

import { h, svg } from "../dom.js";
import { short } from "../format.js";
import { go } from "../links.js";

const PAD = { left: 42, right: 14, top: 8, bottom: 22 };
const MOST_POINTS = 150;
const MOST_DOTS = 40;

// The point that was last read, which a live chart goes on showing when it is drawn again.
let reading = null;

function ticks(low, high, most, leastStep = 0) {
  const rough = Math.max((high - low || Math.abs(high) || 1) / most, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((digit) => digit * power >= rough * 0.999);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.max(first + 1, Math.ceil(high / step - 1e-9));
  return Array.from({ length: last - first + 1 }, (_, place) => Number(((first + place) * step).toPrecision(10)));
}

/** The means of runs of `size` points. */
function averaged(points, size) {
  return Array.from({ length: Math.ceil(points.length / size) }, (_, place) => {
    const lot = points.slice(place * size, (place + 1) * size);
    const mean = (axis) => lot.reduce((sum, point) => sum + point[axis], 0) / lot.length;
    return { x: mean("x"), y: mean("y") };
  });
}

function marks({ points, colour, dashed, dots, joined = true, shift = 0 }, x, y, few) {
  const at = (point) => x(point.x) + shift;
  const line = (own, kind) => svg("polyline", { class: kind, points: own.map((p) => `${at(p)},${y(p.y)}`).join(" ") });
  const dense = !dots && points.length > MOST_POINTS;
  const dotted = dots || points.length === 1 || (!dashed && few);
  const level = (p) => svg("path.dashed", { d: `M${at(p) - 12},${y(p.y)}h24` });
  return svg(
    "g.series",
    { class: colour },
    dense && line(points, "faint"),
    joined && line(dense ? averaged(points, Math.ceil(points.length / (MOST_POINTS / 2))) : points, dashed && "dashed"),
    dashed && (!joined || points.length === 1)
      ? points.map(level)
      : dotted &&
          points.map((p) => [
            p.low != null && svg("path.whisker", { d: `M${at(p) - 3},${y(p.low)}h6m-3,0V${y(p.high)}m-3,0h6` }),
            svg("circle", { cx: at(p), cy: y(p.y), r: dots ? 3.5 : 2 }),
          ]),
  );
}

/**
 * A series is `{ label, colour, points: [{ x, y, low, high }], dashed, dots, joined, shift }`. With `names`, x is a
 * place among them, and otherwise a step up to `end`. The y axis spans `spans` and every point. `open(x)` gives the link of a point.
 */
export function chart({ title, note, series: all, names, end, spans = [], open, height = 150, format = short }) {
  const series = all.map((each) => ({ ...each, points: each.points.filter((p) => p.y != null) }));
  const drawn = series.filter((each) => each.points.length);
  if (!drawn.length) return null;
  const points = drawn.flatMap((each) => each.points);
  const places = [...new Set(points.map((point) => point.x))].sort((a, b) => a - b);
  const lowest = points.reduce((least, p) => Math.min(least, p.low ?? p.y), Math.min(...spans));
  const highest = points.reduce((most, p) => Math.max(most, p.high ?? p.y), Math.max(...spans));
  const yTicks = ticks(lowest, highest, height > 200 ? 5 : 4);
  const [from, to] = names ? [-0.4, names.length - 0.6] : [0, end];
  const plot = h("div.plot", { style: { height: `${height}px` } });
  const readout = h("div.readout", { "aria-live": "polite" });
  const cursor = svg("line.cursor", { y1: PAD.top, y2: height - PAD.bottom });
  let width = 0;
  let at = -1;
  const resumed = reading?.title === title ? places.indexOf(reading.x) : -1;
  const x = (value) => PAD.left + ((value - from) / (to - from || 1)) * (width - PAD.left - PAD.right);
  const y = (value) =>
    PAD.top + ((yTicks.at(-1) - value) / (yTicks.at(-1) - yTicks[0])) * (height - PAD.top - PAD.bottom);

  function draw() {
    width = plot.clientWidth;
    if (!width) return;
    const every = names && Math.ceil((names.length * 70) / width);
    const labels = names
      ? names.map((name, place) => [place, name]).filter(([place]) => (names.length - 1 - place) % every === 0)
      : ticks(from, to, width / 70, 1)
          .filter((tick) => tick <= to)
          .map((tick) => [tick, short(tick)]);
    const grid = yTicks.map((tick) => [
      svg("line.grid", { x1: PAD.left, x2: width - PAD.right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: PAD.left - 6, y: y(tick) + 4, "text-anchor": "end" }, short(tick)),
    ]);
    const axis = labels.map(([place, text]) =>
      svg("text", { x: x(place), y: height - 5, "text-anchor": "middle" }, text),
    );
    plot.replaceChildren(
      svg(
        "svg",
        { width, height },
        grid,
        axis,
        cursor,
        drawn.map((each) => marks(each, x, y, places.length <= MOST_DOTS)),
      ),
    );
    if (at < 0 && resumed >= 0 && figure.matches(":focus, :hover")) inspect(resumed);
  }

  function inspect(place) {
    at = place;
    reading = at < 0 ? null : { title, x: places[at] };
    figure.classList.toggle("inspected", at >= 0);
    if (at < 0) return;
    const values = drawn.map((each) => [each, each.points.find((point) => point.x === places[at])]);
    const row = ([each, { y, low, high }]) =>
      h(
        "div",
        h("i.swatch", { class: each.colour }),
        `${each.label} `,
        h("strong", format(y)),
        low != null && ` (${format(low)} to ${format(high)})`,
      );
    readout.replaceChildren(
      h("strong", names ? names[places[at]] : `Step ${places[at]}`),
      ...values.filter(([, point]) => point).map(row),
    );
    readout.classList.toggle("left", x(places[at]) > width / 2);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(places[at]));
  }

  function onpointermove(event) {
    if (!width) draw();
    const offset = event.clientX - plot.getBoundingClientRect().left;
    const distance = (place) => Math.abs(x(places[place]) - offset);
    inspect(places.reduce((best, _, place) => (distance(place) < distance(best) ? place : best), 0));
  }

  const follow = () => open && at >= 0 && go(open(places[at]));

  /** No move comes before a tap, nor before a click on a chart that was drawn under a resting pointer. */
  function onclick(event) {
    onpointermove(event);
    follow();
  }

  function onkeydown(event) {
    const last = places.length - 1;
    const next = { ArrowLeft: at < 0 ? last : at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (event.key === "Enter") follow();
    if (next === undefined) return;
    event.preventDefault();
    inspect(Math.max(0, Math.min(last, next)));
  }

  const key = (each) =>
    h("span", h("i.swatch", { class: `${each.colour} ${each.dashed ? "dashed" : ""}` }), each.label);
  const leave = () => inspect(-1);
  const figure = h(
    "figure.card.chart",
    { id: `chart-${title}`, tabindex: 0, "aria-label": title, class: open && "opens", onkeydown, onblur: leave },
    h(
      "figcaption",
      h("h3", title),
      drawn.length > 1
        ? h("span.legend", drawn.map(key))
        : h("span.latest", { title: "The latest" }, format(points.at(-1).y)),
    ),
    h("div.plotted", { onpointermove, onpointerenter: onpointermove, onpointerleave: leave, onclick }, plot, readout),
    note && h("p.muted.small", note),
  );
  const observer = new ResizeObserver(() => (plot.isConnected ? draw() : observer.disconnect()));
  observer.observe(plot);
  return figure;
}
