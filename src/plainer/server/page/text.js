// Text, by the server's offsets.

/** A function that slices the text by code points, so that an emoji counts as one. */
export function slicer(text) {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

export function lengthOf(text) {
  return Array.from(text).length;
}

/** The Flesch-Kincaid grade of passages together, from the counts of each. */
export function gradeOf(counts) {
  const [sentences, words, syllables] = ["sentences", "words", "syllables"].map((key) =>
    counts.reduce((sum, own) => sum + own[key], 0),
  );
  return (words ? Math.max(0, (0.39 * words) / sentences + (11.8 * syllables) / words - 15.59) : 0).toFixed(1);
}

const MOST_WORDS_IN_A_SHORT_EDIT = 8;

export const isInsertion = (edit) => edit.start === edit.end;
export const isList = (edit) => edit.new.split("\n- ").length > edit.old.split("\n- ").length;
export const isLong = (edit) => edit.old.trim().split(/\s+/).length > MOST_WORDS_IN_A_SHORT_EDIT && edit.new.trim() !== "";
export const lastWords = (text) => text.trim().split(/\s+/).slice(-3).join(" ");

/** The words that an edit replaces, without the article or punctuation that it takes along. */
export function termOf(edit) {
  return edit.old
    .replace(/\s+/g, " ")
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "")
    .replace(/^an? /i, (article) => (/^\W*an? /i.test(edit.new) ? "" : article));
}

/** A test for the term as whole words, in the plural too. */
export function matcher(term) {
  const escaped = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?:e?s)?(?![\\p{L}\\p{N}])`, "iu");
  return (text) => pattern.test(text);
}

/** Typed words, with the spaces that the edit has at its ends, and with any line break that it crosses. */
export function spacedLike(edit, typed) {
  const words = typed.trim();
  if (!words) return edit.new.trim() ? "" : edit.new;
  const [before, after] = spacesOf(edit.old || (edit.proposed ?? edit.new));
  const followsWord = /^[,;:]/.test(edit.old) && /^[\p{L}\p{N}]/u.test(words); // ", which" replaced by "and"
  const breaks = edit.old.trim().match(/\s*[\r\n]\s*/g) ?? [];
  const wrapped = words.replace(/ +/g, (space) => breaks.shift() ?? space);
  return (followsWord ? " " : before) + wrapped + (breaks.join("") || after);
}

export function spacesOf(text) {
  return [text.match(/^\s*/)[0], text.match(/\s*$/)[0]];
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
