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

export function saveReview(review) {
  sessionStorage.setItem("review", review.id);
  return transact("readwrite", (reviews) => reviews.put({ ...review }));
}

/** This tab's review or, in a new tab, the newest. */
export async function loadReview() {
  const own = sessionStorage.getItem("review");
  const id = own ?? (await transact("readonly", (reviews) => reviews.getAllKeys())).at(-1);
  return id ? transact("readonly", (reviews) => reviews.get(id)) : undefined;
}

export function forgetReview(review) {
  sessionStorage.setItem("review", "");
  return transact("readwrite", (reviews) => reviews.delete(review.id));
}

export function setting(name, otherwise) {
  return JSON.parse(localStorage.getItem(name)) ?? otherwise;
}

export function setSetting(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
}
