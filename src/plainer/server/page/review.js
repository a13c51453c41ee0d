// A document under review: the model's edits and the reader's decisions. It knows nothing of the page.

import { isInsertion, lastWords, matcher, slicer } from "./text.js";

const LEAD_CHARACTERS = 80;

/** An insertion may stand where another edit starts. */
const slotOf = (edit) => `${edit.start}${isInsertion(edit) ? "+" : ""}`;
export const keyOf = (edit) => `${edit.passage}:${slotOf(edit)}`;

export class Review {
  /** `source` is { file, name, columns, pasted }. All fields are plain data, so that they can be stored. */
  constructor(source) {
    this.id = `${Date.now()}-${Math.random()}`;
    this.source = source;
    this.format = null;
    this.passages = [];
    this.decisions = []; // for each passage, its decided edits by their slot
    this.history = [];
    this.current = null;
    this.readWith = null; // the settings of the last reading that finished
  }

  static restore(stored) {
    return Object.assign(new Review(stored.source), stored);
  }

  /** A passage from the server. An insertion has no old words to name it by, so it gets those before it. */
  take(index, passage) {
    const slice = slicer(passage.source);
    for (const edit of passage.edits.filter(isInsertion)) {
      edit.lead = lastWords(slice(Math.max(edit.start - LEAD_CHARACTERS, 0), edit.start));
    }
    this.passages[index] = Object.assign(this.passages[index] ?? {}, passage);
  }

  /** A decided edit stays, whatever the level proposes now. */
  editsOf(index) {
    const decided = Object.values(this.decisions[index] ?? {});
    const areApart = (a, b) => slotOf(a) !== slotOf(b) && (a.end <= b.start || b.end <= a.start);
    const isFree = (edit) => decided.every((other) => areApart(edit, other));
    return [...decided, ...this.passages[index].edits.filter(isFree)].sort((a, b) => a.start - b.start || a.end - b.end);
  }

  get edits() {
    return this.passages.flatMap((_, index) => this.editsOf(index));
  }

  get accepted() {
    return this.edits.filter((edit) => edit.accepted);
  }

  textOf(index) {
    const slice = slicer(this.passages[index].source);
    let [text, done] = ["", 0];
    for (const edit of this.editsOf(index).filter((edit) => edit.accepted)) {
      text += slice(done, edit.start) + edit.new;
      done = edit.end;
    }
    return text + slice(done);
  }

  /** One step of the history. An edit whose `accepted` is undefined goes back to undecided. */
  decide(edits, keptTerm = null) {
    const before = edits.map((edit) => this.decisions[edit.passage]?.[slotOf(edit)] ?? { ...edit, accepted: undefined });
    this.history.push({ before, keptTerm });
    edits.forEach((edit) => this.#set(edit));
  }

  /** Takes back every edit that holds the term, and returns them. */
  withdraw(term) {
    const holdsTerm = matcher(term);
    const edits = this.edits.filter((edit) => holdsTerm(edit.old));
    this.decide(edits.map((edit) => ({ ...edit, accepted: undefined })), term);
    for (const passage of this.passages) passage.edits = passage.edits.filter((edit) => !holdsTerm(edit.old));
    return edits;
  }

  undo() {
    const step = this.history.pop();
    step?.before.forEach((edit) => this.#set(edit));
    return step;
  }

  #set(edit) {
    const own = (this.decisions[edit.passage] ??= {});
    if (edit.accepted === undefined) delete own[slotOf(edit)];
    else own[slotOf(edit)] = edit;
  }
}

/** The edit with a decision, and with other words if they are given. `proposed` remembers the model's own. */
export function decided(edit, accepted, words) {
  const proposed = edit.proposed ?? edit.new;
  return { ...edit, accepted, proposed, new: words ?? (accepted ? edit.new : proposed) };
}
