// The server's routes. It counts offsets in code points, and JavaScript counts in UTF-16 units: see text.js.

const PARAGRAPHS_A_REQUEST = 100;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function call(path, { body, signal, headers = {} } = {}) {
  const token = sessionStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  let response;
  try {
    response = await fetch(`v1/${path}`, { method: body ? "POST" : "GET", body, signal, headers });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server does not answer. Is plainer serve still running?");
  }
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(response.status, detail);
}

function form(source, fields) {
  const body = new FormData();
  body.append("file", source.file, source.name);
  for (const [name, values] of Object.entries({ column: source.columns, ...fields })) {
    for (const value of [values].flat()) body.append(name, value);
  }
  return body;
}

async function inParts(path, paragraphs, read) {
  const parts = [];
  for (let start = 0; start < paragraphs.length; start += PARAGRAPHS_A_REQUEST) {
    const body = JSON.stringify({ paragraphs: paragraphs.slice(start, start + PARAGRAPHS_A_REQUEST) });
    parts.push(await read(await call(path, { body, headers: { "Content-Type": "application/json" } })));
  }
  return parts.flat();
}

export async function levels() {
  return (await (await call("levels")).json()).levels;
}

/** Yields what the document is, and then each passage. */
export async function* passages(source, settings, signal) {
  const response = await call("document/stream", { body: form(source, settings), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

export async function apply(source, edits, options = {}) {
  const listed = edits.map(({ passage, start, end, new: words, reason }) => ({
    passage, start, end, new: words, reason: options.comments && reason, // JSON leaves out what is undefined
  }));
  const response = await call("document/apply", { body: form(source, { edits: JSON.stringify(listed), ...options }) });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return new File([await response.blob()], name);
}

export function readability(paragraphs) {
  return inParts("readability", paragraphs, async (response) => (await response.json()).paragraphs);
}

export async function labels(paragraphs) {
  return (await inParts("labels", paragraphs, (response) => response.text())).join("");
}
