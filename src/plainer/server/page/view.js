// Drawing a review. Users' text only ever becomes text nodes.

import { differences } from "./diff.js";
import { keyOf } from "./review.js";
import { counted, gradeOf, isInsertion, isList, isLong, lengthOf, slicer, spacesOf, termOf } from "./text.js";

const KINDS = {
  swap: "Swaps words for plainer ones",
  trim: "Trims words that add nothing",
  split: "Splits a long sentence",
  drop: "Drops a side detail",
  rewrite: "Rewrites the structure",
  explain: "Explains a term",
};
const MOST_HARD_LISTED = 100;

export const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const valueButton = (value, label) => element("button", { type: "button", value }, label);
const stateOf = (edit) => ({ true: "accepted", false: "refused" })[edit.accepted] ?? "undecided";
const isModels = (edit) => (edit.proposed ?? edit.new) === edit.new;
const confidenceOf = (edit) => (edit.confidence !== null && isModels(edit) ? `${Math.floor(edit.confidence * 100)}%` : "");
export const reasonOf = (edit) => edit.reason ?? ""; // a stored review may have none
const oldWords = (edit) => (isInsertion(edit) ? "" : element("del", {}, edit.old.trim()));
const newWords = (edit) => (edit.new.trim() ? element("ins", {}, edit.new.trim()) : "");

export function describe(edit) {
  const old = edit.old.trim();
  if (isInsertion(edit)) return `add “${edit.new.trim()}” after “${edit.lead}”`;
  return edit.new.trim() ? `“${old}” to “${edit.new.trim()}”` : `leave out “${old}”`;
}

function editElement(edit, isCurrent) {
  const state = stateOf(edit);
  const about = [edit.kind, confidenceOf(edit)].join(" ").trim();
  const words = { undecided: [oldWords(edit), newWords(edit)], accepted: [newWords(edit)], refused: [edit.old.trim()] }[state];
  const badge = element("small", {}, edit.accepted === undefined ? about : state);
  const className = `edit ${edit.kind} ${state}${isLong(edit) ? " long" : ""}${isList(edit) ? " list" : ""}`;
  // The title is also what a screen reader gives as the description.
  const made = element("span", { className, tabIndex: isCurrent ? 0 : -1, title: reasonOf(edit) }, ...words, badge);
  made.setAttribute("role", "button");
  made.setAttribute("aria-label", `${describe(edit)}, ${about}, ${state}`);
  made.dataset.key = keyOf(edit);
  return made;
}

/** Text that starts at `offset` of the result, with its parts in hard sentences marked. */
function* marked(text, offset, hard) {
  const slice = slicer(text);
  let done = 0;
  for (const { start, end } of hard) {
    const [left, right] = [Math.max(start - offset, done), Math.max(end - offset, done)];
    if (!slice(left, right)) continue;
    yield slice(done, left);
    yield element("mark", {}, slice(left, right));
    done = right;
  }
  yield slice(done);
}

const countsOf = (passage) => passage.now ?? passage.readability;

export function drawPassage(review, index) {
  const passage = review.passages[index];
  const slice = slicer(passage.source);
  const paragraph = element(passage.heading ? "h3" : "p", { tabIndex: -1 });
  let [done, offset] = [0, 0];
  for (const edit of [...review.editsOf(index), null]) {
    const text = slice(done, edit?.start);
    paragraph.append(...marked(text, offset, countsOf(passage).hard));
    if (!edit) break;
    const [before, after] = spacesOf(edit.old || edit.new);
    paragraph.append(before, editElement(edit, keyOf(edit) === review.current), after);
    offset += lengthOf(text + (edit.accepted ? edit.new : edit.old));
    done = edit.end;
  }
  const old = $("document").children[index];
  paragraph.normalize();
  if (old?.isEqualNode(paragraph)) return;
  const hadFocus = old?.contains(document.activeElement);
  if (old) old.replaceWith(paragraph);
  else $("document").append(paragraph);
  if (hadFocus) (paragraph.querySelector("[tabindex='0']") ?? paragraph).focus({ preventScroll: true });
}

/** Makes the current edit the document's one stop for the Tab key, and returns its element. */
export function markCurrent(review) {
  $("document").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  const current = $("document").querySelector(`[data-key="${review.current}"]`);
  current?.setAttribute("tabindex", 0);
  return current;
}

/** A long edit is shown before and after, with only the words that go and come marked. */
function changeElements(edit) {
  if (isInsertion(edit)) return [`…${edit.lead} `, newWords(edit)];
  if (!isLong(edit)) return [oldWords(edit), newWords(edit)];
  const [before, after] = differences(edit.old.trim(), edit.new.trim());
  const side = (label, tag, runs) => [
    element("dt", {}, label),
    element("dd", {}, ...runs.map(({ text, differs }) => (differs ? element(tag, {}, text) : text))),
  ];
  return [element("dl", {}, ...side("Before", "del", before), ...side("After", "ins", after))];
}

function labelOf(edit, words) {
  if (isList(edit)) return `Make the list ${isModels(edit) ? "and change no words" : "in plainer words"}`;
  return words.trim() ? `Use “${words.trim()}”` : "Leave out";
}

export function drawPanel(review, edits) {
  const position = edits.findIndex((edit) => keyOf(edit) === review.current);
  $("panel").hidden = position < 0;
  if (position < 0) return;
  const edit = edits[position];
  $("panel-title").textContent = `Change ${position + 1} of ${edits.length.toLocaleString("en")}`;
  const shown = JSON.stringify(edit);
  if ($("panel").dataset.shown === shown) return; // more of the document has come: leave any typing alone
  $("panel").dataset.shown = shown;
  $("panel-change").replaceChildren(...changeElements(edit));
  $("panel-change").classList.toggle("list", isList(edit));
  $("panel-reason").textContent = reasonOf(edit);
  const confidence = confidenceOf(edit) && `, with ${confidenceOf(edit)} confidence`;
  $("panel-about").textContent = `${isModels(edit) ? KINDS[edit.kind] : "Your choice"}${confidence}. It is ${stateOf(edit)}.`;
  const others = [edit.proposed ?? edit.new, ...edit.alternatives].filter((words) => words !== edit.new);
  $("alternatives").replaceChildren(...others.map((value) => valueButton(value, labelOf(edit, value))));
  $("alternatives").hidden = !others.length;
  $("own-form").hidden = isList(edit); // typed words would lose its lines
  $("own").value = edit.new.trim().replace(/\s+/g, " ");
  $("keep").hidden = !termOf(edit) || isLong(edit);
  $("keep").textContent = `Always keep this term: “${termOf(edit)}”`;
  $("panel-error").textContent = "";
}

export function drawSummary(review, edits) {
  const count = (accepted) => edits.filter((edit) => edit.accepted === accepted).length;
  const [before, now] = [review.passages.map((passage) => passage.readability), review.passages.map(countsOf)];
  const hard = now.reduce((sum, counts) => sum + counts.hard.length, 0);
  $("summary").replaceChildren(
    element("strong", {}, `Reading grade ${gradeOf(now)}`),
    `, from ${gradeOf(before)}. ${counted(edits.length, "change")}: `,
    `${count(true)} accepted, ${count(false)} refused, ${count(undefined)} undecided.`,
  );
  $("hard-title").textContent = `${counted(hard, "sentence")} still hard (marked with a dotted line)`;
  $("save-hint").textContent = `The result has the ${counted(count(true), "accepted change")}, and no others.`;
  $("undo").setAttribute("aria-disabled", !review.history.length);
  $("accept-all").setAttribute("aria-disabled", !count(undefined));
  $("download-tracked").hidden = $("comments-option").hidden = review.format !== "docx";
  $("name").textContent = review.source.pasted ? "Your text" : review.source.name;
  if ($("hard").parentElement.open) drawHard(review);
}

export function drawHard(review) {
  const items = [];
  for (const [index, passage] of review.passages.entries()) {
    if (items.length >= MOST_HARD_LISTED) break;
    for (const { start, end, words, grade } of countsOf(passage).hard) {
      const show = valueButton(index, `Go to ${passage.place}`);
      const about = element("span", { className: "hint" }, ` ${words} words, grade ${grade}. `);
      items.push(element("li", {}, slicer(review.textOf(index))(start, end), about, show));
    }
  }
  const shown = [...$("hard").children];
  for (const [i, item] of items.entries()) {
    if (!shown[i]) $("hard").append(item);
    else if (!item.isEqualNode(shown[i])) shown[i].replaceWith(item);
  }
  shown.slice(items.length).forEach((item) => item.remove()); // the others stay, so that one may keep the focus
}

export function drawGlossary(terms) {
  $("glossary-title").textContent = `Glossary: ${counted(terms.length, "term")} to keep`;
  $("glossary").replaceChildren(
    ...terms.map((value) => element("li", {}, valueButton(value, `Stop keeping “${value}”`))),
  );
}

export function drawLevels(levels, chosen) {
  $("level").replaceChildren(...levels.map((level) => new Option(level, level)));
  $("level").value = levels.includes(chosen) ? chosen : "standard";
}

export function offer(file) {
  const link = element("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
