// Keeps each board's data in IndexedDB. Unlike localStorage, it has transactions, so two windows
// cannot overwrite each other's moves.

const EMPTY = "{}";

/**
 * The data that the browser would not keep, by key. `base` is what was stored at the time.
 *
 * @type {Map<string, { data: string, base?: string }>}
 */
const unsaved = new Map();

/** @type {Promise<IDBDatabase | null>} It is null if the browser blocks storage. */
let opening = open().catch(() => null);
let hasAskedToLast = false;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("clock-solitaire");
    request.onupgradeneeded = () => request.result.createObjectStore("boards");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * A browser may close the connection at any time. It is then opened again.
 *
 * @param {IDBDatabase} database
 */
async function begin(database) {
  try {
    return database.transaction("boards", "readwrite");
  } catch {
    const reopened = await open();
    opening = Promise.resolve(reopened);
    return reopened.transaction("boards", "readwrite");
  }
}

/** Firefox asks the player about this, so it waits until there is a move to lose. */
function askToLast() {
  if (!hasAskedToLast) navigator.storage?.persist?.();
  hasAskedToLast = true;
}

/**
 * Change a board's data, while no other window can. If storage is blocked or full, the data stays
 * in this page, and the reply says `unsaved`. If the data cannot be read, this changes nothing and
 * rejects, so the board sends its message again.
 *
 * @param {string} key
 * @param {(data: string) => [reply: object, data: string]} change
 */
export async function withData(key, change) {
  const database = await opening;
  if (!database) {
    const [reply, data] = change(unsaved.get(key)?.data ?? EMPTY);
    unsaved.set(key, { data });
    return { ...reply, unsaved: true };
  }
  const boards = (await begin(database)).objectStore("boards");
  const stored = await read(boards, key);
  // If another window has saved since, this one's unsaved data would overwrite its moves.
  if (unsaved.get(key)?.base !== stored) unsaved.delete(key);
  const [reply, data] = change(unsaved.get(key)?.data ?? stored ?? EMPTY);
  try {
    if (data !== stored) await write(boards, key, data);
    if (stored && data !== stored) askToLast();
    unsaved.delete(key);
  } catch {
    unsaved.set(key, { data, base: stored });
  }
  return { ...reply, unsaved: unsaved.has(key) };
}

/**
 * @param {IDBObjectStore} boards
 * @param {string} key
 * @returns {Promise<string | undefined>}
 */
function read(boards, key) {
  return new Promise((resolve, reject) => {
    const request = boards.get(key);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * This waits for the whole transaction, which a full quota can abort after the request succeeds.
 *
 * @param {IDBObjectStore} boards
 * @param {string} key
 * @param {string} data
 */
function write(boards, key, data) {
  return new Promise((resolve, reject) => {
    const { transaction } = boards;
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    boards.put(data, key);
  });
}
