import { post } from "../api.js";
import { h, toast } from "../dom.js";
import { count } from "../format.js";
import { holdKeys } from "../keys.js";
import { link, refresh } from "../links.js";
import { badge, section, table, tag, tone } from "./controls.js";

const WITHDRAWN = "The review is withdrawn.";
const STANDINGS = { absent: "not in this build", changed: "lapsed, as it has changed since" };
const SAVE_MS = 600;

let lastWrite = Promise.resolve();

/** Writes go one at a time, so that a note never overtakes its decision. */
function write(subject, action, body, done, failed = "Nothing was saved.") {
  lastWrite = lastWrite.then(async () => {
    try {
      await post(["gyms", subject.name, action], body);
      done();
      refresh();
    } catch (error) {
      toast(`${failed} ${error.message}`);
    }
  });
  holdKeys(lastWrite);
}

/** What is typed stays in the tab's storage until the gym has it, so neither a reload nor a failed save loses it. */
function noteField(subject, kind, id, review) {
  const key = JSON.stringify(["note", subject.name, subject.gym.title, kind, id]);
  let timer;

  function save() {
    clearTimeout(timer);
    const note = sessionStorage.getItem(key);
    if (note === null) return;
    const saved = () => sessionStorage.getItem(key) === note && sessionStorage.removeItem(key);
    write(subject, "note", { kind, id, note: note.toWellFormed() }, saved, "The note is not saved yet.");
  }

  function oninput({ target, isComposing }) {
    target.dataset.typing = "";
    sessionStorage.setItem(key, target.value);
    clearTimeout(timer);
    if (!isComposing) timer = setTimeout(save, SAVE_MS);
  }

  const draft = sessionStorage.getItem(key);
  if (review && draft !== null) timer = setTimeout(save, SAVE_MS);
  return h("input.note", {
    id: `note-${kind}-${id}`,
    value: draft ?? review?.note,
    hidden: !review,
    maxlength: 2000,
    autocomplete: "off",
    placeholder: "A note, then Enter",
    "aria-label": "Note on the review",
    oninput,
    onblur: ({ target }) => setTimeout(() => document.activeElement !== target && save()),
    onkeydown: ({ key, target, isComposing }) => key === "Enter" && !isComposing && target.blur(),
  });
}

/**
 * Approve or reject a rule or task. Pressing the standing decision withdraws it. `keyed` gives it the keys a and x.
 * What is typed next goes into the note, except after the key a, so that a list can be approved with a and j alone.
 */
export function reviewer(subject, kind, id, review, { keyed = false, label = `Task ${id}` } = {}) {
  if (!subject.gym.takes_reviews) return review && badge(review.decision);
  const note = noteField(subject, kind, id, review);

  function button(decision, key, action) {
    const standing = review?.decision === decision;
    function onclick(event) {
      const body = { kind, id, note: null, ...(standing ? { decision: null, was: decision } : { decision }) };
      const done = standing ? `The review of ${label} is withdrawn.` : `${label} is ${decision}.`;
      write(subject, "review", body, () => toast(done));
      if (standing || (decision === "approved" && !event.isTrusted)) return;
      const field = document.getElementById(note.id);
      field.hidden = false;
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
    const attributes = {
      id: `${decision}-${kind}-${id}`,
      class: tone(decision),
      "aria-pressed": String(standing),
      "data-key": keyed && key,
      onclick,
    };
    return h("button.decision", attributes, standing ? decision[0].toUpperCase() + decision.slice(1) : action);
  }

  return h("div.reviewer", button("approved", "a", "Approve"), button("rejected", "x", "Reject"), note);
}

/** Why the next build will drop this task, if it will. */
export const droppedNote = (task) => task.dropped && h("p.dropped", `The next build drops it: ${task.dropped}.`);

export function pendingBanner({ tasks, command }) {
  return h(
    "p.pending",
    { role: "status" },
    h("strong", "Rejections are not yet applied."),
    ` This gym cannot be trained on until a build drops ${count(tasks, "task")}. `,
    command ? ["Run ", h("code", command)] : "Run the gymc build that made it again.",
  );
}

export function reviewList(subject, { reviews, applied_reviews: applied }) {
  function reviewed({ review: { kind, id }, standing }) {
    const href = link("gym", subject.name, kind === "rule" ? "rules" : "try", { [kind]: id });
    return [standing === "absent" ? id : h("a", { href }, id), " ", standing in STANDINGS && tag(STANDINGS[standing])];
  }
  const withdraw = ({ review }) =>
    h("button", { onclick: () => write(subject, "withdraw", review, () => toast(WITHDRAWN)) }, "Withdraw");
  const columns = [
    { title: "Rule or task", cell: reviewed },
    { title: "Decision", cell: ({ review }) => badge(review.decision) },
    { title: "Note", wide: true, cell: ({ review }) => review.note },
    subject.gym.takes_reviews && { title: "", number: true, cell: withdraw },
  ];
  const last = applied ? ` The last build dropped ${count(applied.dropped_tasks, "task")} for them.` : "";
  return section("Reviews", `Each build honours them.${last}`, table(columns, reviews));
}
