import "./board.js";

/** @param {object} message */
async function send(message) {
  // With keepalive, a message is still sent if the tab is closing.
  const options = { method: "POST", body: JSON.stringify(message), keepalive: true };
  const response = await fetch("api/board", options);
  if (!response.ok)
    throw Object.assign(new Error(response.statusText), { status: response.status });
  return response.json();
}

for (const board of document.querySelectorAll("clock-solitaire")) Object.assign(board, { send });
