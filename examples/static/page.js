// Runs Python in the page. It fetches every file itself, so that it can show progress, try a
// failed one again, and work on a host that gives a file the wrong type.

import "./board.js";
import { withData } from "./storage.js";

const TYPES = new Map(Object.entries({ mjs: "text/javascript", wasm: "application/wasm" }));
const STALLED = 15_000; // Milliseconds with no data, after which a download is tried again.
const FORBIDDEN =
  "The game cannot start: this page's Content-Security-Policy must allow WebAssembly and blob: scripts.";
const fetchFromHost = fetch;
/** @type {Map<string, Blob>} By URL. */
const files = new Map();

/** @param {string} path */
const urlOf = (path) => new URL(path, import.meta.url).href;

/**
 * @param {string} path
 * @param {(bytes: number) => void} arrived
 */
async function download(path, arrived = () => {}) {
  const kept = files.get(urlOf(path));
  if (kept) {
    arrived(kept.size);
    return kept;
  }
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED);
  const response = await fetchFromHost(urlOf(path), { signal: stop.signal });
  if (!response.ok || !response.body) throw response;
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); read.value; read = await reader.read()) {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED);
    chunks.push(read.value);
    arrived(read.value.length);
  }
  clearTimeout(timer);
  const file = new Blob(chunks, { type: TYPES.get(path.replace(/.*\./, "")) });
  files.set(urlOf(path), file);
  return file;
}

/** @param {string} path */
async function imported(path) {
  return import(URL.createObjectURL(await download(path)));
}

/** Pyodide never finishes starting if the page's policy forbids what it needs, so try that first. */
async function checkPolicy() {
  try {
    await WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])); // An empty module.
    await import(URL.createObjectURL(new Blob([""], { type: "text/javascript" })));
  } catch {
    throw { text: FORBIDDEN };
  }
}

/**
 * @param {(done: number) => void} progress
 * @returns {Promise<(message: string, data: string) => string>}
 */
async function start(progress) {
  await checkPolicy();
  progress(0);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(await (await download("files.json")).text());
  const [paths, total] = [Object.keys(sizes), Object.values(sizes).reduce((a, b) => a + b)];
  let done = 0;
  for (const path of paths) {
    await download(path, (bytes) => {
      done += bytes;
      progress(done / total);
    });
  }
  const { loadPyodide } = await imported("pyodide/pyodide.mjs");
  const { default: createPyodideModule } = await imported("pyodide/pyodide.asm.mjs");
  // Pyodide has no way to be handed its WebAssembly, so while it starts, fetch gives these files.
  const fetchOfPage = window.fetch;
  window.fetch = async (url, options) => {
    const file = files.get(`${url}`);
    return file ? new Response(file) : fetchOfPage(url, options);
  };
  const options = { indexURL: urlOf("pyodide/"), createPyodideModule };
  const python = await loadPyodide(options).finally(() => (window.fetch = fetchOfPage));
  for (const wheel of paths.filter((path) => path.endsWith(".whl"))) {
    python.unpackArchive(await (await download(wheel)).arrayBuffer(), "wheel");
  }
  python.runPython(await (await download("stored_games.py")).text());
  files.clear();
  return python.globals.get("answer");
}

/** @type {ReturnType<typeof start> | null} */
let started = null;

for (const board of document.querySelectorAll("clock-solitaire")) {
  board.send = async (message, progress) => {
    started ??= start(progress);
    started.catch(() => (started = null)); // The board will try again.
    const answer = await started;
    const key = board.storageKey ?? "";
    return withData(key, (data) => JSON.parse(answer(JSON.stringify(message), data)));
  };
}
