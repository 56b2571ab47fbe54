// All that a view shows is in its address, `#/KIND/NAME/VIEW?QUERY`, so every view has a link.

export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export function link(kind, name, view, query = {}) {
  return `#/${[kind, name, view].filter(Boolean).map(encodeURIComponent).join("/")}${queryString(query)}`;
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function place() {
  const [path, ...rest] = location.hash.slice(2).split("?");
  const [kind = "", name = "", view = ""] = path.split("/").map(decoded);
  return { kind, name, view, query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

/** This view with other values in its query. Any change but of the selected line goes back to the first row. */
export function here(changes) {
  const { kind, name, view, query } = place();
  return link(kind, name, view, { ...query, ...("line" in changes ? {} : { page: null, line: null }), ...changes });
}

export function go(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.hash = address;
}

let expected = "";

/** Put what a view chose for itself into its address, without drawing it again. */
export function complete(changes) {
  if (location.hash !== expected) return;
  history.replaceState(null, "", here(changes));
  expected = location.hash;
}

/** Gives a test of whether the user has gone elsewhere since. The browser's own event comes a moment late. */
export function watchAddress() {
  expected = location.hash;
  return () => location.hash !== expected;
}

/** A span of a rule, as the address of its view names it. */
export const wordsOf = (span) => span && `${span.start}-${span.end}`;
export const ruleLink = (gym, task) => link("gym", gym, "rules", { rule: task.rule.id, task: task.task_id });
export const tryLink = (gym, task) => link("gym", gym, "try", { task: task.task_id });
export const sampleLink = (run, line, task) => link("run", run, "samples", { task: task.task_id, line });

/** Draw this view again from the files. */
export const refresh = () => dispatchEvent(new Event("refresh"));
