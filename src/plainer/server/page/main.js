// Connects the page's controls to the actions.

import * as actions from "./actions.js";
import * as api from "./api.js";
import * as saving from "./saving.js";
import * as session from "./session.js";
import * as store from "./store.js";
import * as view from "./view.js";

const { $ } = view;
const LEVELS = {
  light: "Only the surest swaps.",
  standard: "Swaps, trims, splits and rewrites. Drops no information.",
  bold: "More of each, and drops side details.",
};
const IN_DOCUMENT = { focus: true };
const IN_PANEL = { focus: false };

let table = null; // a file that waits for the names of its columns

async function attempt(action) {
  try {
    await action();
  } catch (error) {
    $("sign-in").hidden = error.status !== 401;
    $("error").textContent = error.status === 401 ? "" : error.message;
    if (error.status === 401) $("token").focus();
    else $("error").scrollIntoView({ block: "nearest" });
  }
}

function on(id, type, action) {
  $(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    if (type === "click" || type === "submit" || type === "change") $("error").textContent = "";
    attempt(() => action(event));
  });
}

function onButtonIn(id, action) {
  on(id, "click", ({ target }) => target.matches("button") && action(target.value));
}

async function openFile(file, columns = []) {
  try {
    await session.open({ file, name: file.name, columns });
  } catch (error) {
    if (!/--column|has no column/.test(error.message)) throw error;
    table = file;
    $("table").hidden = false;
    $("columns").focus();
    throw new Error(error.message.replace("with --column ", ""));
  }
}

function showLevel() {
  $("level-hint").textContent = LEVELS[$("level").value] ?? "Tuned for a benchmark, not for readers.";
}

async function start() {
  view.drawGlossary(session.terms());
  $("explain").checked = store.setting("explain", false);
  $("text").value = store.setting("draft", "");
  view.drawLevels(await api.levels(), store.setting("level"));
  const wasSigningIn = !$("sign-in").hidden;
  $("sign-in").hidden = true;
  if (wasSigningIn) $("level").focus();
  showLevel();
  await session.resume();
}

on("sign-in", "submit", () => {
  sessionStorage.setItem("token", $("token").value.trim());
  $("error").textContent = "";
  return start().catch((error) => {
    if (error.status !== 401) throw error;
    $("error").textContent = "That is not this server's token.";
  });
});
on("text", "input", () => store.setSetting("draft", $("text").value));
on("start", "submit", () => {
  if (!$("text").value.trim()) throw new Error("Paste some text first, or choose a file.");
  return session.open({ file: new Blob([$("text").value]), name: "text.txt", pasted: true });
});
on("file", "change", async () => {
  const [file] = $("file").files;
  $("file").value = "";
  if (file) await openFile(file);
});
on("table", "submit", () => openFile(table, $("columns").value.split("\n").map((name) => name.trim()).filter(Boolean)));
on("start-again", "click", session.close);
on("level", "change", () => {
  store.setSetting("level", $("level").value);
  showLevel();
  return session.read();
});
on("explain", "change", () => {
  store.setSetting("explain", $("explain").checked);
  return session.read();
});
on("retry", "click", session.read);

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    $("error").textContent = "";
    attempt(() => openFile(event.dataTransfer.files[0]));
  });
}

const KEYS = {
  a: () => actions.decide(true, IN_DOCUMENT),
  r: () => actions.decide(false, IN_DOCUMENT),
  e: () => {
    $("own").focus();
    $("own").select();
  },
  k: actions.keepCurrentTerm,
  u: () => actions.undo(IN_DOCUMENT),
  enter: () => $("accept").focus(),
  " ": () => $("accept").focus(),
  arrowright: () => actions.move(1, IN_DOCUMENT),
  arrowdown: () => actions.move(1, IN_DOCUMENT),
  arrowleft: () => actions.move(-1, IN_DOCUMENT),
  arrowup: () => actions.move(-1, IN_DOCUMENT),
};
on("document", "keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || !event.target.dataset.key || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions.select(event.target.dataset.key);
  return action();
});
on("document", "click", ({ target, detail }) => {
  const edit = target.closest("[data-key]");
  if (edit) actions.select(edit.dataset.key);
  if (edit && !detail) $("accept").focus(); // a screen reader's click: go where the choices are
});
on("review", "keydown", (event) => {
  if (event.key === "Escape" && $("panel").contains(event.target)) actions.select(session.review.current);
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input, textarea")) {
    event.preventDefault();
    return actions.undo(IN_DOCUMENT);
  }
});

on("accept", "click", () => actions.decide(true, IN_PANEL));
on("refuse", "click", () => actions.decide(false, IN_PANEL));
on("next", "click", () => actions.move(1, IN_PANEL));
on("previous", "click", () => actions.move(-1, IN_PANEL));
onButtonIn("alternatives", (words) => {
  $("accept").focus();
  return actions.decide(true, IN_PANEL, words);
});
on("own", "keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("own-form").requestSubmit();
});
on("own-form", "submit", () => actions.useOwnWords($("own").value));
on("keep", "click", actions.keepCurrentTerm);
on("accept-all", "click", actions.acceptAll);
on("undo", "click", () => actions.undo(IN_PANEL));

on("copy", "click", () => saving.copy(session.review));
on("download", "click", () => saving.download(session.review));
on("download-tracked", "click", () => saving.download(session.review, { track_changes: true }));
on("export", "click", () => saving.exportDecisions(session.review));
on("save-glossary", "click", () => saving.saveGlossary(session.terms()));

on("hard-title", "click", () => view.drawHard(session.review));
onButtonIn("hard", (index) => $("document").children[index].focus());
onButtonIn("glossary", (term) => {
  $("term").focus();
  return actions.setTerms(session.terms().filter((other) => other !== term));
});
on("term-form", "submit", () => {
  const term = $("term").value.trim();
  $("term").value = "";
  return actions.keepTerm(term);
});

attempt(start);
