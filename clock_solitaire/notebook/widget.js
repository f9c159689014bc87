// Puts <clock-solitaire> in a notebook. It is loaded after board.js, as one module with it.

/** @import {Reply} from "../web/element/protocol.ts" */
/** @typedef {{id?: string, reply?: Reply, show?: string}} FromKernel */
/** @typedef {(event: string, listener: (content: FromKernel) => void) => void} Subscribe */
/** @typedef {{send: (content: object) => void, on: Subscribe, off: Subscribe}} Model */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const board = /** @type {import("../web/element/index.ts").ClockSolitaire} */ (
      document.createElement("clock-solitaire")
    );
    /** @type {Map<string | undefined, (reply: Reply) => void>} */
    const waiting = new Map();
    /** @param {FromKernel} content */
    const receive = ({ id, reply, show }) => {
      if (show) board.refresh(show);
      waiting.get(id)?.(reply ?? {});
      waiting.delete(id);
    };
    model.on("msg:custom", receive);
    board.send = (message) =>
      new Promise((resolve) => {
        const id = String(Math.random()); // Every view of the widget hears every reply.
        waiting.set(id, resolve);
        model.send({ id, message });
      });
    board.style.height = "min(80vh, 36rem)";
    board.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would take the keys.
    el.append(board);
    return () => model.off("msg:custom", receive);
  },
};
