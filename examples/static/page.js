import "./board.js";

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw Object.assign(new Error(path), { status: response.status });
  return response;
}

/** @returns {Promise<(message: string) => string>} */
async function start() {
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
  const python = await loadPyodide();
  for (const wheel of await (await fetched("wheels.json")).json()) {
    python.unpackArchive(await (await fetched(wheel)).arrayBuffer(), "wheel");
  }
  python.runPython(await (await fetched("stored_games.py")).text());
  return python.globals.get("answer");
}

/** @type {ReturnType<typeof start> | null} */
let started = null;

/** @param {object} message */
async function send(message) {
  started ??= start();
  started.catch(() => (started = null)); // The board will try again.
  return JSON.parse((await started)(JSON.stringify(message)));
}

for (const board of document.querySelectorAll("clock-solitaire")) Object.assign(board, { send });
