// Puts <clock-solitaire> in a notebook. It is loaded after board.js, as one module with it.

/** @typedef {{id?: string, reply?: object, error?: string, show?: string}} FromKernel */
/** @typedef {(event: string, listener: (content: FromKernel) => void) => void} Subscribe */
/** @typedef {{get(name: string): string, send(content: object): void}} Channel */
/** @typedef {Channel & {on: Subscribe, off: Subscribe}} Model */

const EDITING = /^([acvxyz]|Z|Backspace|Delete|Home|End|Arrow.*)$/;

/**
 * In Jupyter a bare letter can destroy a cell, and the keys that edit text act on whole cells. So it
 * gets only Escape, and the other keys that have a modifier.
 *
 * @param {KeyboardEvent} press
 */
function isJupyters({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (EDITING.test(key)) return false;
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const board = document.createElement("clock-solitaire");
    const rendered = new AbortController();
    /** @type {Map<string | undefined, (answer: FromKernel) => void>} */
    const waiting = new Map();
    /** @param {FromKernel} content */
    const receive = (content) => {
      if (content.show) board.refresh(content.show);
      waiting.get(content.id)?.(content);
      waiting.delete(content.id);
    };
    model.on("msg:custom", receive);
    const rerun = model.get("_rerun");
    board.send = (message, progress) =>
      new Promise((resolve, reject) => {
        const id = String(Math.random()); // Every view of the widget hears every reply.
        waiting.set(id, ({ reply, error }) => (reply ? resolve(reply) : reject({ text: error })));
        // A busy kernel will answer in the end, and a new one never, so it is not sent again.
        setTimeout(progress, 3000, rerun);
        try {
          model.send({ id, message });
        } catch {
          progress(rerun);
        }
      });
    board.style.height = "clamp(420px, 80vh, 576px)";
    /** @param {KeyboardEvent} press */
    const shareKeys = (press) => {
      board.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters(press));
      const [target] = press.composedPath();
      const isOnBoard = press.target === board && !(target instanceof HTMLInputElement);
      if (isOnBoard && (press.ctrlKey || press.metaKey) && press.key.toLowerCase() === "z") {
        press.preventDefault(); // Or the browser would undo the last typing, in some cell.
        board.act(press.shiftKey ? "redo" : "undo");
      }
    };
    window.addEventListener("keydown", shareKeys, { capture: true, signal: rendered.signal });
    // JupyterLab cancels this event for Enter, which would then not submit the board's form.
    board.shadowRoot?.addEventListener("beforeinput", (input) => input.stopPropagation());
    el.append(board);
    return () => {
      model.off("msg:custom", receive);
      rendered.abort();
    };
  },
};
