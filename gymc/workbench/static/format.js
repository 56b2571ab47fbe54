// A figure that is missing is a dash, never a 0.

const DASH = "–";
const orDash = (format) => (value) => (value == null ? DASH : format(value).replace(/^-/, "−"));

/** As Python prints it for the card and the report: an exact tie goes to the even digit, and 0 has no minus. */
function fixed(value, digits) {
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const rounded = isTie ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
  return rounded.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export const two = orDash((value) => fixed(value, 2));
export const signed = orDash((value) => fixed(value, 2).replace(/^(?!-)/, "+"));
export const share = orDash((value) =>
  0 < value && value <= 0.005 ? "under 1%" : 0.995 <= value && value < 1 ? "over 99%" : `${fixed(value * 100, 0)}%`,
);
export const whole = orDash((value) => value.toLocaleString("en"));
export const level = orDash((value) => `${Number(fixed(value * 100, 2))}%`);
export const short = orDash((value) => {
  const size = Math.abs(value);
  if (size >= 1000) return Math.round(value).toLocaleString("en");
  return size && size < 0.001 ? Number(value.toPrecision(2)).toExponential() : String(Number(value.toPrecision(3)));
});

export const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export function bounds(estimate, format = two) {
  return estimate.low == null ? "too few for an interval" : `${format(estimate.low)} to ${format(estimate.high)}`;
}

export function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172800 ? `${(seconds / 3600).toFixed(1)} h` : `${Math.round(seconds / 86400)} days`;
}

export function pages(numbers) {
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  return !numbers.length ? "" : first === last ? `p. ${first}` : `pp. ${first}–${last}`;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
