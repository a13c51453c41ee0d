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
let replaced = null; // the review to go back to if a new document is refused
let reading = null;
let finished = null;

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

function show(shown) {
  reading?.abort();
  review = shown;
  showScreen();
  if (review) draw(review.passages.keys());
}

export function focusScreen() {
  $(review ? "name" : "text").focus();
}

export async function resume() {
  const stored = await store.loadReview();
  show(stored ? Review.restore(stored) : null);
  if (!review) return;
  await measure(review.passages.flatMap((passage, index) => (passage.isStale ? [index] : [])));
  if (review && review.readWith !== settings()) await read();
}

const mayForget = () => !review?.history.length || confirm("Start again? Your decisions on this document will be forgotten.");

export async function close() {
  if (!mayForget()) return;
  const closed = review;
  show(null);
  focusScreen();
  await Promise.all([store.forgetReview(closed), forgetReplaced()]);
}

function forgetReplaced() {
  const old = replaced;
  replaced = null;
  return old && store.forgetReview(old);
}

/** The review before it is forgotten only once the server has taken the new document. */
export async function open(source) {
  if (source.file.size > MAX_UPLOAD_BYTES) throw new Error(`${source.name} is over the limit of 25 MB.`);
  // A copy, because a browser cannot read a file again once it has changed on the disk.
  const opened = new Review({ columns: [], ...source, file: new Blob([await source.file.arrayBuffer()]) });
  if (!mayForget()) return;
  await store.claim(opened.id);
  const previous = review?.format ? review : replaced;
  show(opened);
  focusScreen();
  replaced = previous;
  try {
    await read();
  } catch (error) {
    if (review === opened && !opened.format) {
      show(replaced);
      replaced = null;
      focusScreen();
    }
    throw error;
  }
}

/** Asks for the edits at the chosen level. The page stays in use while the passages arrive. */
export function read() {
  reading?.abort();
  return review && (finished = readAll((reading = new AbortController())));
}

async function readAll(own) {
  const asked = settings();
  let [index, characters, skipped, drawnAt] = [0, 0, 0, 0];
  review.readWith = null;
  if (document.activeElement === $("retry")) focusScreen();
  $("retry").hidden = true;
  Object.assign($("progress"), { hidden: false, value: 0 });
  say("Reading.");
  try {
    for await (const part of api.passages(review.source, $("level").value, terms(), own.signal)) {
      if ("format" in part) {
        review.format = part.format;
        $("progress").max = part.characters || 1;
        await Promise.all([store.saveReview(review), forgetReplaced()]);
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
    own.signal.throwIfAborted();
    review.readWith = asked;
    draw();
    await store.saveReview(review);
    own.signal.throwIfAborted();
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

/** The next edit that fits, or the one before, round the ends. */
function neighbour(by, fits = () => true) {
  const edits = review.edits;
  const position = edits.findIndex((edit) => keyOf(edit) === review.current);
  const others = [...edits.slice(position + 1), ...edits.slice(0, position)];
  return (by > 0 ? others : others.reverse()).find(fits);
}

/** An edit that takes the focus is read out by that alone. */
const announced = (next, options) => (next && !options.focus ? `Now ${view.describe(next)}.` : "");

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
  const asked = review;
  if (!review.readWith) say("Every change will be accepted once the reading has finished.");
  await finished;
  if (review !== asked || review.readWith !== settings()) return;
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
