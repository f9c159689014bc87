// Puts <clock-solitaire> in a notebook. It is loaded after board.js, as one module with it.

/** @typedef {{id?: string, reply?: object, show?: string}} FromKernel */
/** @typedef {(event: string, listener: (content: FromKernel) => void) => void} Subscribe */
/** @typedef {{get(name: string): string, send(content: object): void}} Channel */
/** @typedef {Channel & {on: Subscribe, off: Subscribe}} Model */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const board = document.createElement("clock-solitaire");
    const rendered = new AbortController();
    /** @type {Map<string | undefined, (reply: object) => void>} */
    const waiting = new Map();
    /** @param {FromKernel} content */
    const receive = ({ id, reply = {}, show }) => {
      if (show) board.refresh(show);
      waiting.get(id)?.(reply);
      waiting.delete(id);
    };
    model.on("msg:custom", receive);
    const rerun = model.get("_rerun");
    board.send = (message, progress) =>
      new Promise((resolve) => {
        const id = String(Math.random()); // Every view of the widget hears every reply.
        waiting.set(id, resolve);
        // A busy kernel will answer in the end, and a new one never, so it is not sent again.
        setTimeout(progress, 3000, rerun);
        try {
          model.send({ id, message });
        } catch {
          progress(rerun);
        }
      });
    board.style.height = "clamp(420px, 80vh, 576px)";
    // In Jupyter a bare letter can destroy a cell. So only Escape and keys with a modifier reach it.
    /** @param {KeyboardEvent} press */
    const shareKeys = ({ key, ctrlKey, metaKey, altKey, shiftKey }) => {
      const isJupyters =
        ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
      board.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
    };
    window.addEventListener("keydown", shareKeys, { capture: true, signal: rendered.signal });
    el.append(board);
    return () => {
      model.off("msg:custom", receive);
      rendered.abort();
    };
  },
};
