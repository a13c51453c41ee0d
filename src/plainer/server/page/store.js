// Work is kept in this browser, never on the server. Each tab comes back to its own review.

const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("plainer", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("reviews", { keyPath: "id" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function transact(mode, action) {
  const transaction = (await database).transaction("reviews", mode);
  const request = action(transaction.objectStore("reviews"));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error("This browser could not store your work, so a reload would lose it."));
  });
}

const releases = new Map();

/** Whether this tab now has the review to itself. Browsers give locks only to localhost and HTTPS. */
export function claim(id, milliseconds = 3000) {
  if (!navigator.locks || releases.has(id)) return true;
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => resolve(Boolean(releases.set(id, release))));
    navigator.locks.request(id, { signal: AbortSignal.timeout(milliseconds) }, hold).catch(() => resolve(false));
  });
}

export function saveReview(review) {
  sessionStorage.setItem("review", review.id);
  return transact("readwrite", (reviews) => reviews.put({ ...review }));
}

/** This tab's review or, in a new tab, the newest that no other tab has open. */
export async function loadReview() {
  const own = sessionStorage.getItem("review");
  const ids = own === null ? (await transact("readonly", (reviews) => reviews.getAllKeys())).reverse() : [own];
  for (const id of ids.filter(Boolean)) {
    // After a reload, the old page may hold its lock for a moment.
    if (!(await claim(id, own ? 3000 : 300))) continue;
    sessionStorage.setItem("review", id);
    return transact("readonly", (reviews) => reviews.get(id));
  }
}

export async function forgetReview(review) {
  if (sessionStorage.getItem("review") === review.id) sessionStorage.setItem("review", "");
  await transact("readwrite", (reviews) => reviews.delete(review.id));
  releases.get(review.id)?.();
}

export function setting(name, otherwise) {
  return JSON.parse(localStorage.getItem(name)) ?? otherwise;
}

export function setSetting(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
}
