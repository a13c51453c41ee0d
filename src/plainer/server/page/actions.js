// What a reader can do to a review. Each action redraws what it changed and stores the result.

import * as api from "./api.js";
import { Review, decided, keyOf } from "./review.js";
import * as store from "./store.js";
import { counted, lengthOf, spacedLike, termOf } from "./text.js";
import * as view from "./view.js";

const { $ } = view;
const MAX_UPLOAD_BYTES = 25_000_000;
const MILLISECONDS_BETWEEN_DRAWINGS = 250;

export let review = null;
let reading = null;

export const terms = () => store.setting("keep", []);
const settings = () => JSON.stringify([$("level").value, terms()]);
const current = () => review.edits.find((edit) => keyOf(edit) === review.current);

export function say(message) {
  $("status").textContent = message;
}

function showScreen() {
  $("start").hidden = Boolean(review);
  $("review").hidden = $("start-again").hidden = !review;
  $("table").hidden = true;
  $("document").replaceChildren();
}

function draw(indexes = []) {
  const edits = review.edits;
  if (!edits.some((edit) => keyOf(edit) === review.current)) {
    const passage = Number(review.current?.split(":")[0] ?? 0);
    const nearest = edits.find((edit) => edit.passage >= passage && edit.accepted === undefined) ?? edits.at(-1);
    review.current = nearest ? keyOf(nearest) : null;
  }
  for (const index of indexes) view.drawPassage(review, index);
  view.markCurrent(review);
  view.drawPanel(review, edits);
  view.drawSummary(review, edits);
}

export async function resume() {
  const stored = await store.loadReview();
  review = stored ? Review.restore(stored) : null;
  showScreen();
  if (!review) return;
  draw(review.passages.keys());
  await measure(review.passages.flatMap((passage, index) => (passage.isStale ? [index] : [])));
  if (review.readWith !== settings()) await read();
}

/** Returns false if the reader would rather keep the decisions that would be lost. */
export async function close() {
  if (review?.history.length && !confirm("Start again? Your decisions on this document will be forgotten.")) return false;
  reading?.abort();
  const closed = review;
  review = null;
  showScreen();
  if (closed) await store.forgetReview(closed);
  return true;
}

export async function open(source) {
  if (source.file.size > MAX_UPLOAD_BYTES) throw new Error(`${source.name} is over the limit of 25 MB.`);
  // A copy, because a browser cannot read a file again once it has changed on the disk.
  const file = new Blob([await source.file.arrayBuffer()]);
  if (!(await close())) return;
  const opened = (review = new Review({ columns: [], ...source, file }));
  showScreen();
  draw();
  $("name").focus();
  await store.saveReview(review);
  try {
    await read();
  } catch (error) {
    if (review === opened && !review.format) await close();
    throw error;
  }
}

/** Asks for the edits at the chosen level. The page stays in use while the passages arrive. */
export async function read() {
  reading?.abort();
  if (!review) return;
  const own = (reading = new AbortController());
  const asked = settings();
  let [index, characters, skipped, drawnAt] = [0, 0, 0, 0];
  review.readWith = null;
  $("retry").hidden = true;
  Object.assign($("progress"), { hidden: false, value: 0 });
  say("Reading.");
  try {
    for await (const part of api.passages(review.source, $("level").value, terms(), own.signal)) {
      if ("format" in part) {
        review.format = part.format;
        $("progress").max = part.characters || 1;
        continue;
      }
      review.passages[index] = Object.assign(review.passages[index] ?? {}, part);
      view.drawPassage(review, index++);
      skipped += part.skipped;
      $("progress").value = characters += lengthOf(part.source);
      if (performance.now() - drawnAt > MILLISECONDS_BETWEEN_DRAWINGS) {
        drawnAt = performance.now();
        draw();
      }
    }
    review.readWith = asked;
    draw();
    await store.saveReview(review);
    const left = skipped > characters / 2 ? " Most of this does not look like English prose, and was left alone." : "";
    say(`Found ${counted(review.edits.length, "change")}.${left}`);
  } catch (error) {
    if (own.signal.aborted) return;
    $("retry").hidden = false;
    say("");
    throw error;
  } finally {
    if (reading === own) $("progress").hidden = true;
  }
}

/** Brings the reading grade and the hard sentences of these passages up to date. */
async function measure(indexes) {
  const measured = review;
  const texts = indexes.map((index) => review.textOf(index));
  const counts = await api.readability(texts);
  if (review !== measured || !indexes.length) return;
  const still = indexes.filter((index, i) => {
    return review.textOf(index) === texts[i] && Object.assign(review.passages[index], { now: counts[i], isStale: false });
  });
  draw(still);
  await store.saveReview(review);
}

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

/** To the next edit or the one before, round the ends. From the panel, the new one is read out. */
export function move(by, options, fits = () => true) {
  const edits = review.edits;
  const position = edits.findIndex((edit) => keyOf(edit) === review.current);
  const others = [...edits.slice(position + 1), ...edits.slice(0, position)];
  const next = (by > 0 ? others : others.reverse()).find(fits);
  if (next) select(keyOf(next), options);
  return next && !options.focus ? `Now ${view.describe(next)}.` : "";
}

export function decide(accepted, options, words) {
  const edit = decided(current(), accepted, words);
  review.decide([edit]);
  const next = move(1, options, (other) => other.accepted === undefined);
  return changed([edit], `${accepted ? "Accepted" : "Refused"} ${view.describe(edit)}. ${next}`);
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
  select(keyOf(edit));
  await decide(true, { focus: true }, words);
}

export function acceptAll() {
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

/** Edits of the term are withdrawn, even those that were accepted. */
export async function keepTerm() {
  const term = termOf(current());
  if (!term) return;
  const edits = review.edits.filter((edit) => termOf(edit).toLowerCase() === term.toLowerCase());
  review.decide(edits.map((edit) => ({ ...edit, accepted: undefined })), term);
  select(review.current);
  move(1, { focus: true }, (edit) => termOf(edit).toLowerCase() !== term.toLowerCase());
  await Promise.all([changed(edits, ""), setTerms([...terms(), term])]);
  say(`Added “${term}” to the glossary.`);
}

export function setTerms(listed) {
  store.setSetting("keep", [...new Set(listed)]);
  view.drawGlossary(terms());
  return read();
}
