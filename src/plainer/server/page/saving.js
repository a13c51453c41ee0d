// Taking the work away: the result, the decisions and the glossary.

import * as api from "./api.js";
import { say } from "./session.js";
import { counted } from "./text.js";
import { $, offer } from "./view.js";

export async function download(review, options) {
  const comments = review.format === "docx" && $("comments").checked ? { comments: true } : {};
  const file = await api.apply(review.source, review.accepted, { ...options, ...comments });
  offer(file);
  say(`Downloaded ${file.name}.`);
}

export async function copy(review) {
  if (!navigator.clipboard) throw new Error("This browser lets a page copy only from localhost or HTTPS. Download instead.");
  // Safari allows the write only if it starts with the click, so the item is given a promise.
  const written = api.apply(review.source, review.accepted, { as_text: true });
  const text = written.then((file) => new Blob([file], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  say("Copied.");
}

export async function exportDecisions(review) {
  const paragraphs = review.passages.map(({ source }, index) => ({ source, edits: review.editsOf(index) }));
  const lines = await api.labels(paragraphs.filter(({ edits }) => edits.some((edit) => edit.accepted !== undefined)));
  if (!lines) throw new Error("There is nothing to export until you have decided every change in a sentence.");
  offer(new File([lines], "decisions.jsonl"));
  say(`Exported ${counted(lines.split("\n").length - 1, "sentence")}.`);
}

export function saveGlossary(terms) {
  // A JSON string is also a TOML string.
  offer(new File([`keep = [\n${terms.map((term) => `  ${JSON.stringify(term)},\n`).join("")}]\n`], "plainer.toml"));
}
