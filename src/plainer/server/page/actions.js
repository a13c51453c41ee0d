// What a reader can do to a review. Each action redraws what it changed and stores the result.

import * as api from "./api.js";
import { decided, keyOf } from "./review.js";
import { draw, focusScreen, isRead, measure, read, review, say, terms } from "./session.js";
import * as store from "./store.js";
import { counted, spacedLike, termOf } from "./text.js";
import * as view from "./view.js";

const { $ } = view;
const current = () => review.edits.find((edit) => keyOf(edit) === review.current);

async function changed(edits, message) {
  const indexes = [...new Set(edits.map((edit) => edit.passage))];
  for (const index of indexes) review.passages[index].isStale = true;
  draw(indexes);
  say(message);
  await Promise.all([store.saveReview(review), measure(indexes)]);
}

export function select(key, { focus = true } = {}) {
  review.current = key;
  view.drawPanel(review, review.edits);
  const element = view.markCurrent(review);
  if (focus) element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
}

/** The next edit that fits, or the one before, round the ends. */
function neighbour(by, fits = () => true) {
  const edits = review.edits;
  const position = edits.findIndex((edit) => keyOf(edit) === review.current);
  const others = [...edits.slice(position + 1), ...edits.slice(0, position)];
  return (by > 0 ? others : others.reverse()).find(fits);
}

/** An edit that takes the focus is read out by that alone. */
const announced = (next, options) => (next && !options.focus ? `Now ${view.describe(next)}. ${view.reasonOf(next)}` : "");

export function move(by, options) {
  const next = neighbour(by);
  if (next) select(keyOf(next), options);
  say(announced(next, options));
}

export function decide(accepted, options, words) {
  const edit = decided(current(), accepted, words);
  review.decide([edit]);
  const next = neighbour(1, (other) => other.accepted === undefined);
  review.current = keyOf(next ?? edit);
  const saved = changed([edit], `${accepted ? "Accepted" : "Refused"} ${view.describe(edit)}. ${announced(next, options)}`);
  select(review.current, options);
  return saved;
}

export async function useOwnWords(typed) {
  const edit = current();
  const words = spacedLike(edit, typed);
  try {
    await api.apply(review.source, [{ ...edit, new: words }]); // only the format knows what it can hold
  } catch (error) {
    if (error.status !== 422) throw error;
    $("panel-error").textContent = error.message;
    return;
  }
  review.current = keyOf(edit);
  await decide(true, { focus: true }, words);
}

/** Until a reading has finished, some passages still show the edits of another level. */
export async function acceptAll() {
  if (!review.readWith) say("Every change will be accepted once the reading has finished.");
  if (!(await isRead())) return;
  const edits = review.edits.filter((edit) => edit.accepted === undefined).map((edit) => decided(edit, true));
  if (!edits.length) return;
  review.decide(edits);
  return changed(edits, `Accepted ${counted(edits.length, "change")}.`);
}

export async function undo(options) {
  const step = review.undo();
  if (!step) return;
  if (step.before.length === 1) select(keyOf(step.before[0]), options);
  await changed(step.before, "Undone.");
  if (step.keptTerm) await setTerms(terms().filter((term) => term !== step.keptTerm));
}

/** Edits of the term are withdrawn at once, even those that were accepted. */
export async function keepTerm(term) {
  if (!term) return;
  const edits = review?.withdraw(term) ?? [];
  await Promise.all([review && changed(edits, ""), setTerms([...terms(), term])]);
  say(`Added “${term}” to the glossary.`);
}

export function keepCurrentTerm() {
  if ($("keep").hidden) return say("This change has no term to keep.");
  const kept = keepTerm(termOf(current()));
  if (review.current) select(review.current);
  else focusScreen();
  return kept;
}

export function setTerms(listed) {
  store.setSetting("keep", [...new Set(listed)]);
  view.drawGlossary(terms());
  return read();
}
