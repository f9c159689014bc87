// Runs before each page's own scripts. It lets a test wait for a condition, and decide when time
// passes and when replies come, so that no result depends on how quick the machine is.

(() => {
  const PATIENCE = 180_000; // All times are in milliseconds.
  const [realNow, realFetch] = [performance.now.bind(performance), fetch.bind(window)];
  const realTimeout = setTimeout.bind(window);
  const sleep = (time) => new Promise((wake) => realTimeout(wake, time));

  // The clock by which the board tells a double press from two presses. Timers and animations keep
  // to real time.

  let [offset, heldAt] = [0, null];
  const clockAt = (realTime) => (heldAt ?? realTime) + offset;
  performance.now = () => clockAt(realNow());
  for (const type of ["pointerdown", "pointerup", "mousedown", "click", "keydown"]) {
    const stamp = (event) => {
      Object.defineProperty(event, "timeStamp", { value: clockAt(event.timeStamp) });
    };
    addEventListener(type, stamp, true);
  }

  // Every message passes through here, whether the board posts it or the page has a `send`.

  const onTheirWay = new Set();

  async function carry(message, send, board) {
    if (message.type === "deal" && probe.nextDeal) {
      const { choice, ...rest } = message;
      [message, probe.nextDeal] = [{ ...rest, ...probe.nextDeal }, null];
    }
    probe.sent.push(message);
    const trip = { board };
    onTheirWay.add(trip);
    try {
      if (probe.delay) await sleep(probe.delay);
      const reply = await send(message);
      if (probe.delay) await sleep(probe.delay);
      await probe.gate?.promise;
      if (reply?.seen) probe.reply = reply;
      return reply;
    } finally {
      onTheirWay.delete(trip);
    }
  }

  window.fetch = async (url, options) => {
    if (options?.keepalive === undefined) return realFetch(url, options); // It is not the board's.
    let response;
    const reply = await carry(JSON.parse(options.body), async (message) => {
      response = await realFetch(url, { ...options, body: JSON.stringify(message) });
      return response.ok ? response.json() : null;
    });
    return Object.assign(response, { json: async () => reply });
  };

  addEventListener("clock-change", (change) => {
    if (probe.holdAnimationsAt === null) return;
    for (const animation of change.composedPath()[0].shadowRoot.getAnimations()) {
      animation.pause();
      animation.currentTime = probe.holdAnimationsAt;
    }
  });

  function boardsIn(root) {
    const boards = [...root.querySelectorAll("clock-solitaire")];
    if (boards.length) return boards;
    const hosts = [...root.querySelectorAll("*")].filter((each) => each.shadowRoot);
    return hosts.flatMap((host) => boardsIn(host.shadowRoot));
  }

  const probe = {
    sent: [],
    /** The latest that had a game in it. */
    reply: null,
    /** Fields for the next message that asks for a deal. */
    nextDeal: null,
    delay: 0,
    /** While there is one, replies wait for its promise. */
    gate: null,
    holdAnimationsAt: null,

    /** A notebook never answers a board that it has taken out of the page. */
    get unanswered() {
      return [...onTheirWay].filter(({ board }) => board?.isConnected ?? true).length;
    },

    board: (number) => boardsIn(document)[number],

    holdClock() {
      heldAt ??= realNow();
    },

    skip(time) {
      offset += time;
    },

    /** Let go of everything that a test may have held. */
    reset() {
      if (heldAt !== null) [offset, heldAt] = [offset + heldAt - realNow(), null];
      probe.gate?.resolve();
      Object.assign(probe, { delay: 0, gate: null, holdAnimationsAt: null });
    },

    watchSend(board) {
      const send = board.send?.unwatched ?? board.send;
      if (!send) return;
      const watched = (message, ...more) => carry(message, (each) => send(each, ...more), board);
      board.send = Object.assign(watched, { unwatched: send });
    },

    /** Give what `read` gives for that board, as soon as it does not throw and `isDone` agrees. */
    async poll(number, read, isDone) {
      const began = realNow();
      let problem = "it is not so";
      for (;;) {
        const board = probe.board(number);
        try {
          const value = read(board);
          if (isDone(value)) return value;
        } catch (error) {
          problem = error;
        }
        const waited = realNow() - began;
        if (waited > PATIENCE) {
          const shown = board?.shadowRoot?.getElementById("root").innerText;
          throw new Error(`Waited in vain for ${read}: ${problem}. The board shows:\n${shown}`);
        }
        await sleep(Math.min(15 + waited / 20, 200));
      }
    },

    /** Whether the words beside the board include `text`, and the board has these figures. */
    shows({ shadowRoot: root }, text, figures) {
      const figure = (name) => root.querySelector(`[data-figure="${name}"]`)?.textContent;
      if (Object.entries(figures).some(([name, value]) => figure(name) !== `${value}`)) return false;
      return !text || root.getElementById("words").innerText.replace(/\s+/g, " ").includes(text);
    },

    rightPile({ card, twelve }) {
      const hour = "KA23456789TJQ".indexOf(card[0]);
      return hour && ((hour + twelve - 1) % 12) + 1;
    },

    /** Send picks that the board does not draw. A null is the right pile. Give the last view. */
    async pickUnseen(board, piles) {
      const post = async (message) => {
        const options = { method: "POST", body: JSON.stringify(message), keepalive: true };
        const headers = { "Content-Type": "application/json" };
        return (await fetch(board.src, { ...options, headers })).json();
      };
      const send = board.send ?? post;
      let { reply } = probe;
      let setup = probe.sent.at(-1).setup;
      for (const pile of piles) {
        const { game, seen, view } = reply;
        const position = pile ?? probe.rightPile(view);
        reply = await send({ type: "pick", position, game, seen, setup }, () => {});
        if (reply.refusal) throw new Error(reply.refusal.text);
        setup = reply.setup?.name ?? setup;
      }
      return reply.view;
    },
  };
  window.probe = probe;
})();
