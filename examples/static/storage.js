// Keeps each board's data in IndexedDB. Unlike localStorage, it has transactions, so two windows
// cannot overwrite each other's moves.

/** @type {Map<string, string>} What the browser would not keep, by key. */
const unsaved = new Map();

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("clock-solitaire");
  request.onupgradeneeded = () => request.result.createObjectStore("boards");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * Change a board's data, while no other window can. If storage is blocked or full, the data stays
 * in this page, and the reply says `unsaved`.
 *
 * @param {string} key
 * @param {(data: string) => [reply: object, data: string]} change
 */
export async function withData(key, change) {
  /** @type {ReturnType<typeof change> | undefined} */
  let result;
  /** @type {string | undefined} */
  let stored;
  try {
    const transaction = (await database).transaction("boards", "readwrite");
    const boards = transaction.objectStore("boards");
    const request = boards.get(key);
    request.onsuccess = () => {
      stored = request.result;
      result = change(unsaved.get(key) ?? stored ?? "{}");
      if (result[1] !== stored) boards.put(result[1], key);
    };
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    unsaved.delete(key);
  } catch {
    result ??= change(unsaved.get(key) ?? stored ?? "{}");
    unsaved.set(key, result[1]);
  }
  return { ...result?.[0], unsaved: unsaved.has(key) };
}
