// The review that this tab has open: opening it, having it read, and bringing it back after a reload.

import * as api from "./api.js";
import { Review, keyOf } from "./review.js";
import * as store from "./store.js";
import { counted, lengthOf } from "./text.js";
import * as view from "./view.js";

const { $ } = view;
const MAX_UPLOAD_BYTES = 25_000_000;
const MILLISECONDS_BETWEEN_DRAWINGS = 250;

export let review = null;
let replaced = null; // the review to go back to if a new document is refused
let reading = null;
let finished = null;

export const terms = () => store.setting("keep", []);
const chosen = () => ({ level: $("level").value, keep: terms(), explain: $("explain").checked });
const settings = () => JSON.stringify(chosen());

export function say(message) {
  $("status").textContent = message;
}

function showScreen() {
  $("start").hidden = Boolean(review);
  $("review").hidden = $("start-again").hidden = !review;
  $("table").hidden = true;
  $("document").replaceChildren();
}

export function draw(indexes = []) {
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

/** Asks for the edits with the chosen settings. The page stays in use while the passages arrive. */
export function read() {
  reading?.abort();
  return review && (finished = readAll((reading = new AbortController())));
}

/** Waits for the reading. False if it did not finish with the settings that are shown now. */
export async function isRead() {
  const asked = review;
  await finished;
  return review === asked && review.readWith === settings();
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
    for await (const part of api.passages(review.source, chosen(), own.signal)) {
      if ("format" in part) {
        review.format = part.format;
        $("progress").max = part.characters || 1;
        await Promise.all([store.saveReview(review), forgetReplaced()]);
        continue;
      }
      review.take(index, part);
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
export async function measure(indexes) {
  const measured = review;
  const texts = indexes.map((index) => review.textOf(index));
  const counts = await api.readability(texts);
  if (review !== measured || !indexes.length) return;
  for (const [i, index] of indexes.entries()) {
    if (review.textOf(index) === texts[i]) Object.assign(review.passages[index], { now: counts[i], isStale: false });
  }
  draw(indexes);
  await store.saveReview(review);
}
