// <clock-solitaire>: input and painting. Rules, words and the drawing come in each reply.
//
//   board.send = async (message) => reply;
//
// With a storage-key attribute, it remembers each tab's game and the earlier ones.

/** @typedef {{type: string, [field: string]: unknown}} Message */
/** @typedef {Record<string, any>} Reply */
/** @typedef {(message: Message) => Promise<Reply>} Send */
/** @typedef {{message: Message, tries: number}} Job */
/** @typedef {{id: string, summary: string}} Earlier */

const DOUBLE_CLICK = 500; // All times are in milliseconds.
const SLOW = 800;
const GIVE_UP = 10_000;
const HEARTBEAT = 5000;
const PILE_KEYS = "c1234567890-=";
const KEYS = new Map(Object.entries({ h: "hint", u: "undo", r: "redo" }));

// Only for a page that has never had a reply, and so has no wording.
const FIRST_WORDS = {
  "web.waiting": "Waiting for an answer…",
  "web.unreachable": "The game cannot be reached. Trying again…",
  "web.error": "The server failed, with error {status}.",
};

const STYLE = `
:host { display: block; container-type: size; height: min(100dvh, 44rem); }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
#root, dialog { background: var(--table, #0f3d2e); color: var(--text, #f4f1e6); font: 1rem/1.3 system-ui, sans-serif; }
#root { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); height: 100%; }
#stage { display: grid; place-items: center; container-type: size; }
#board { position: relative; width: min(100cqw, 100cqh * 640 / 712); aspect-ratio: 640 / 712; container-type: size; user-select: none; -webkit-user-select: none; }
svg { display: block; width: 100%; height: 100%; }
[data-position], [data-label], [data-hand] { transform-box: fill-box; transform-origin: center; }
.pile, #hand { position: absolute; min-height: 0; padding: 0; border: 0; background: none; border-radius: 12%; }
#hand { cursor: grab; touch-action: none; }
.pile.hint { outline: 1cqw dashed var(--text); outline-offset: 0.3cqw; }
.pile.wrong { outline: 1cqw solid #ff7b6e; }
#paused { position: absolute; inset: 0; display: grid; place-items: center; color: var(--accent); font: bold 10cqw Georgia, serif; }
#turned { position: absolute; left: 50%; top: 66%; translate: -50%; padding: 0.6cqw 2.5cqw; white-space: nowrap; border-radius: 3cqw; background: var(--accent); color: var(--black); font: bold 3.6cqw Georgia, serif; pointer-events: none; }
#board:has(#turned:not([hidden])) [data-label] text { stroke: var(--accent); stroke-width: 22px; stroke-linejoin: round; paint-order: stroke; fill: var(--black); }
#panel { display: grid; gap: 0.25rem; width: min(100%, 36rem); margin: 0 auto; padding: 0 0.5rem 0.5rem; text-align: center; }
p { margin: 0; overflow-wrap: anywhere; }
#rules { font-size: 0.85em; }
#words { height: 4.2em; overflow-y: auto; font-size: min(1em, 4cqw); }
#prompt { font-weight: 600; }
#news, h2 { color: var(--accent); }
#news.bad, #trouble { color: #ffb3ab; }
#trouble:not(:empty) ~ #news { display: none; }
.buttons { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.3rem; font-size: min(1em, 3.8cqw); }
button, select, input { min-width: 0; min-height: 2.4rem; padding: 0 0.3rem; border: 1px solid color-mix(in srgb, currentColor 60%, transparent); border-radius: 0.5rem; background: var(--dial, #17573f); color: inherit; font: inherit; touch-action: manipulation; }
button { cursor: pointer; }
::placeholder { color: inherit; opacity: 0.75; }
.buttons [aria-disabled="true"] { opacity: 0.45; }
[aria-disabled="true"] { cursor: default; }
.main { background: var(--accent); color: var(--black); font-weight: 600; }
:focus-visible { outline: 3px solid var(--text, #f4f1e6); outline-offset: 1px; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
dialog { width: min(30rem, 94vw); max-width: none; padding: 1rem; border: 2px solid var(--accent); border-radius: 1rem; }
dialog::backdrop { background: #000a; }
dialog form, #help-text, #earlier { display: grid; gap: 0.5rem; }
h2 { margin: 0; font: bold 1.3rem Georgia, serif; }
label { display: grid; grid-template-columns: 5.5rem 1fr; align-items: center; gap: 0.5rem; }
label:has([type="checkbox"]) { grid-template-columns: auto 1fr; }
[type="checkbox"] { width: 1.5rem; min-height: 1.5rem; margin: 0; accent-color: var(--accent); }
.row { display: flex; gap: 0.4rem; }
.row > * { flex: auto; }
@container (min-aspect-ratio: 1.15) {
  #root { grid-template: minmax(0, 1fr) / minmax(0, 90cqh) clamp(13rem, 42cqw, 20rem); justify-content: center; }
  #panel { align-content: center; gap: min(0.8rem, 1.5cqh); padding: 0.5rem; }
  #words { height: clamp(4em, 100cqh - 14.5rem, 12em); font-size: min(1.15em, 4cqh); }
  .buttons { grid-template-columns: 1fr 1fr; }
}`;

const MARKUP = `
<div id="root">
  <div id="stage"><div id="board" role="group">
    <div id="drawing" aria-hidden="true"></div>
    <div id="piles" hidden></div><div id="hand" hidden></div>
    <div id="turned" aria-hidden="true" data-words="web.turned" hidden></div>
    <div id="paused" data-words="label.paused" hidden></div>
  </div></div>
  <div id="panel">
    <p id="rules"></p>
    <div id="words" tabindex="0"><p id="prompt"></p><p id="trouble" role="alert"></p><p id="news"></p></div>
    <p id="spoken" class="spoken" role="status"></p>
    <div class="buttons" hidden>
      <button id="main" class="main"></button>
      <button id="hint" data-words="button.hint"></button>
      <button id="why" data-words="button.why" hidden></button>
      <button id="undo" data-words="button.undo"></button>
      <button id="redo" data-words="button.redo"></button>
      <button id="restart" data-words="button.restart"></button>
      <button id="give_up" data-words="button.resign"></button>
      <button id="seed" data-words="button.seed" hidden></button>
      <button id="new" data-words="button.new_game"></button>
      <button id="help" data-words="button.help"></button>
    </div>
  </div>
  <dialog id="new-dialog" aria-labelledby="new-title"><form method="dialog">
    <h2 id="new-title" data-words="button.new_game"></h2>
    <label><span data-words="option.level"></span><select name="level"></select></label>
    <label><span data-words="option.variant"></span><select name="variant"></select></label>
    <label><input type="checkbox" name="practice"><span data-words="web.practice"></span></label>
    <label><input type="checkbox" name="winnable"><span data-words="web.winnable"></span></label>
    <label><span data-words="option.seed"></span><input name="seed" maxlength="256" autocomplete="off"></label>
    <div class="row">
      <button value="deal" class="main" data-words="button.deal"></button>
      <button value="daily" data-words="button.daily"></button>
      <button value="" data-words="button.back"></button>
    </div>
    <h2 id="earlier-title" data-words="button.earlier"></h2>
    <div id="earlier"></div>
  </form></dialog>
  <dialog id="help-dialog" aria-labelledby="help-title"><form method="dialog">
    <h2 id="help-title" data-words="button.help" tabindex="-1" autofocus></h2>
    <div id="help-text"></div>
    <button class="main" data-words="button.back"></button>
  </form></dialog>
</div>`;

/** Sends one message at a time, in order, and tries again until each is answered. */
class Line {
  /** @type {Job[]} */
  jobs = [];

  /**
   * @param {(message: Message) => Promise<Reply>} send Completes a message, and sends it.
   * @param {(reply: Reply, job: Job) => void} answered
   * @param {(key: string, status?: number) => void} troubled
   */
  constructor(send, answered, troubled) {
    this.send = send;
    this.answered = answered;
    this.troubled = troubled;
  }

  /** @param {(message: Message) => boolean} test */
  has(test) {
    return this.jobs.some((job) => test(job.message));
  }

  /** @param {Message} message */
  async add(message) {
    if (this.jobs.push({ message, tries: 0 }) > 1) return;
    while (this.jobs.length) {
      const job = this.jobs[0];
      const reply = await this.attempt(job);
      if (reply === undefined) continue;
      // An answer may add a job, which must not start a second loop.
      try {
        if (reply) this.answered(reply, job);
      } finally {
        this.jobs.shift();
      }
    }
  }

  /**
   * @param {Job} job
   * @returns {Promise<Reply | null | undefined>} Null to give up, or undefined to try again.
   */
  async attempt(job) {
    const timers = [setTimeout(() => job.tries === 1 && this.troubled("web.waiting"), SLOW)];
    const late = new Promise((_, fail) => timers.push(setTimeout(fail, GIVE_UP)));
    job.tries += 1;
    try {
      return await Promise.race([this.send(job.message), late]);
    } catch (error) {
      const status = /** @type {{status?: number} | undefined} */ (error)?.status;
      this.troubled(status ? "web.error" : "web.unreachable", status);
      if (status && job.tries >= 3 && job.message.type !== "open") return null;
      await new Promise((wake) => setTimeout(wake, Math.min(500 * job.tries, 4000)));
      return undefined;
    } finally {
      timers.forEach(clearTimeout);
    }
  }
}

/** Which game this tab is playing, and the earlier ones. It works on without storage. */
class Memory {
  blocked = false;
  /** @type {Map<string, string>} */
  spare = new Map();

  /** @param {string | null} key */
  constructor(key) {
    this.key = key;
  }

  /**
   * Write a value if one is given, and give what is stored.
   * @param {"localStorage" | "sessionStorage"} place
   * @param {string} suffix
   * @param {string} [value]
   */
  item(place, suffix, value) {
    if (value !== undefined) this.spare.set(suffix, value);
    try {
      if (this.key && value !== undefined) window[place].setItem(this.key + suffix, value);
      if (this.key && !this.blocked) return window[place].getItem(this.key + suffix);
    } catch {
      this.blocked = true;
    }
    return this.spare.get(suffix) ?? null;
  }

  /** @param {string} suffix */
  json(suffix) {
    try {
      return JSON.parse(this.item("localStorage", suffix) ?? "null");
    } catch {
      return null;
    }
  }

  game() {
    return this.item("sessionStorage", "") ?? this.item("localStorage", "");
  }

  /** @returns {Earlier[]} */
  earlier() {
    const list = this.json(":earlier");
    return Array.isArray(list) ? list.filter((each) => each?.id) : [];
  }

  /**
   * @param {string} id
   * @param {string | null} summary What to list it as. Null if it is over, and "" for no change.
   */
  note(id, summary) {
    this.item("sessionStorage", "", id);
    this.item("localStorage", "", id);
    if (summary === "") return;
    const others = this.earlier().filter((each) => each.id !== id);
    const list = summary ? [{ id, summary }, ...others] : others;
    this.item("localStorage", ":earlier", JSON.stringify(list.slice(0, 11)));
  }
}

export class ClockSolitaire extends HTMLElement {
  /** @type {Send | null} */
  #send = null;
  /** @type {Reply} The latest reply that had a game in it. */
  #state = {};
  /** @type {Record<string, string>} */
  #words = FIRST_WORDS;
  /** @type {HTMLButtonElement[]} By position. */
  #piles = [];
  /** @type {string | null} */
  #game = null;
  #root = this.attachShadow({ mode: "open" });
  #memory = new Memory(null);
  #line = new Line(
    (message) => this.#post(message),
    (reply, job) => this.#show(reply, job),
    (key, status) => this.#trouble(key, status),
  );
  #connection = new AbortController();
  #opened = false;
  #canDeal = false;
  #away = true; // Whether the board has been out of sight since the last message.
  #heardAt = 0;
  #lastPick = { position: -1, at: 0 };
  #lastMain = -DOUBLE_CLICK;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.innerHTML = MARKUP;
    this.#listen();
  }

  /** The function that carries a message to the game, and gives its reply. */
  get send() {
    return this.#send;
  }

  set send(send) {
    this.#send = send;
    this.#open();
  }

  /**
   * Ask how the game stands, after something else has changed it.
   * @param {string} [game] The id of another game to show.
   */
  refresh(game) {
    if (this.#opened && (game || !this.#line.jobs.length)) this.#line.add({ type: "look", game });
  }

  connectedCallback() {
    if (Object.hasOwn(this, "send")) {
      const { send } = this; // It was set before this module was loaded.
      Reflect.deleteProperty(this, "send");
      this.#send = send;
    }
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const timer = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(timer));
    window.addEventListener("focus", () => this.refresh(), { signal });
    const look = () => {
      this.refresh();
      this.#away ||= document.hidden;
    };
    document.addEventListener("visibilitychange", look, { signal });
    this.#open();
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#away = true;
  }

  /** @param {string} id */
  #part(id) {
    return /** @type {HTMLElement} */ (this.#root.getElementById(id));
  }

  /** @param {string} selector */
  #drawn(selector) {
    return /** @type {SVGGraphicsElement | null} */ (this.#part("drawing").querySelector(selector));
  }

  get #playing() {
    return ["place", "choose"].includes(this.#state.view?.phase);
  }

  // Talking to the game.

  #open() {
    if (this.#opened || !this.#send || !this.isConnected) return;
    this.#opened = true;
    this.#memory = new Memory(this.getAttribute("storage-key"));
    this.#words = { ...FIRST_WORDS, ...this.#memory.json(":words") };
    this.#game = this.#memory.game();
    this.#line.add({ type: "open" });
  }

  /** @param {Message} message */
  #post(message) {
    // A message that is tried again keeps these, so it is refused if it got through before.
    message.seen ??= this.#state.seen;
    message.game ??= this.#game ?? undefined;
    const away = this.#away || message.game !== this.#game;
    this.#away = document.hidden;
    return /** @type {Send} */ (this.#send)({ ...message, away });
  }

  /**
   * @param {string} key
   * @param {number} [status]
   */
  #trouble(key, status) {
    this.#away ||= key !== "web.waiting";
    this.#part("trouble").textContent = this.#words[key].replace("{status}", String(status));
  }

  #tick() {
    const { running, view } = this.#state;
    if (!running || document.hidden) return;
    const since = performance.now() - this.#heardAt;
    const left = view.time_left_us === null ? null : view.time_left_us / 1000 - since;
    if (since > HEARTBEAT || (left !== null && left <= 0)) this.refresh();
    const figure = this.#drawn('[data-figure^="time"]');
    const shown = left === null ? view.elapsed_us / 1000 + since : Math.max(left, 0);
    if (figure && !this.#away) figure.textContent = clockTime(shown);
  }

  // Input.

  #listen() {
    for (const type of ["hint", "undo", "redo", "restart", "give_up", "seed", "why"]) {
      this.#part(type).addEventListener("click", () => this.#command(type));
    }
    this.#part("main").addEventListener("click", (click) => {
      // The second half of a double press would meet a button that has changed its meaning.
      const byKey = click.detail === 0;
      const doubled = byKey ? click.timeStamp - this.#lastMain < DOUBLE_CLICK : click.detail > 1;
      this.#lastMain = byKey ? click.timeStamp : this.#lastMain;
      if (!doubled) this.#main();
    });
    this.#part("new").addEventListener("click", () => this.#offerNewGame());
    this.#part("help").addEventListener("click", () => this.#dialog("help-dialog"));
    this.#part("hand").addEventListener("pointerdown", (down) => this.#drag(down));
    this.#part("panel").addEventListener("click", () => {
      this.#lastPick.position = -1; // What follows a button is no double click.
    });
    this.#part("root").addEventListener("pointerenter", () => this.refresh());
    this.#part("root").addEventListener("keydown", (press) => this.#key(press));
  }

  /** @param {string} type */
  #command(type) {
    const unanswered = this.#line.has((message) => message.type !== "look");
    const allowed = this.#part(type).ariaDisabled !== "true" || unanswered;
    if (allowed) this.#line.add({ type });
  }

  #main() {
    const type = String(this.#part("main").dataset.action);
    if (type === "new") this.#offerNewGame();
    else if (!this.#line.has((message) => message.type === type)) this.#line.add({ type });
  }

  /**
   * @param {number} position
   * @param {boolean} [doubled]
   */
  #pick(position, doubled = false) {
    const last = this.#lastPick;
    this.#lastPick = { position, at: performance.now() };
    doubled ||= last.position === position && this.#lastPick.at - last.at <= DOUBLE_CLICK;
    // A click made before the last one is answered cannot have been aimed at the next card.
    const unanswered = this.#line.has((message) => message.type !== "look");
    if (!this.#playing && !unanswered) return;
    this.#endAnimations();
    this.#line.add({ type: "pick", position, if_right: doubled || unanswered });
  }

  /** @param {KeyboardEvent} press */
  #key(press) {
    const target = /** @type {HTMLElement} */ (press.target);
    if (target.closest("dialog") || press.ctrlKey || press.metaKey || press.altKey) return;
    const key = press.key.length === 1 ? press.key.toLowerCase() : press.key;
    const at = Number(target.dataset.pile) || 12;
    const ways = { ArrowRight: (at % 12) + 1, ArrowLeft: at - 1 || 12, ArrowUp: 12, ArrowDown: 0 };
    const way = new Map(Object.entries(ways)).get(key);
    if (way !== undefined) this.#focus(way);
    else if (press.repeat && key !== "Tab") press.preventDefault();
    else if (PILE_KEYS.includes(key)) this.#pick(PILE_KEYS.indexOf(key));
    else if (KEYS.has(key)) this.#command(String(KEYS.get(key)));
    else if (key === "p" && (this.#playing || this.#state.paused)) this.#main();
    else return;
    press.preventDefault();
  }

  /** @param {number} position */
  #focus(position) {
    for (const [at, pile] of this.#piles.entries()) pile.tabIndex = at === position ? 0 : -1;
    this.#piles[position]?.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    const handle = this.#part("hand");
    const scale = 640 / this.#part("board").clientWidth; // The drawing's units in a pixel.
    const dragging = new AbortController();
    /** @param {string} by */
    const shift = (by) => this.#drawn("[data-hand]")?.style.setProperty("translate", by);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (event.type === "pointermove") return shift(`${x * scale}px ${y * scale}px`);
      dragging.abort();
      shift("0");
      const under = this.#root.elementsFromPoint(event.clientX, event.clientY);
      const position = this.#piles.findIndex((pile) => under.includes(pile));
      if (event.type === "pointerup" && position >= 0) this.#pick(position);
    };
    this.#endAnimations();
    handle.setPointerCapture(down.pointerId);
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      handle.addEventListener(type, follow, { signal: dragging.signal });
    }
  }

  /**
   * Show a dialog with the clock stopped.
   * @param {string} id
   * @param {(choice: string) => Message | undefined} [chosen] Gives another game to go on to.
   */
  #dialog(id, chosen) {
    const dialog = /** @type {HTMLDialogElement} */ (this.#part(id));
    const { running } = this.#state;
    if (running) this.#line.add({ type: "pause" });
    dialog.returnValue = "";
    dialog.onclose = () => {
      const message = chosen?.(dialog.returnValue) ?? (running ? { type: "resume" } : undefined);
      if (message) this.#line.add(message);
    };
    dialog.showModal();
  }

  #offerNewGame() {
    const form = /** @type {HTMLFormElement} */ (this.#part("new-dialog").firstElementChild);
    const { level, variant, practice, winnable, seed } = form;
    const last = this.#state.options ?? { level: 1, variant: "classic" };
    [level.value, variant.value, seed.value] = [last.level, last.variant, ""];
    [practice.checked, winnable.checked] = [last.practice, last.winnable];
    const earlier = this.#memory.earlier().filter((each) => each.id !== this.#game);
    const rows = earlier.map(({ id, summary }) => element("button", summary, { value: `:${id}` }));
    this.#part("earlier").replaceChildren(...rows);
    this.#part("earlier-title").hidden = !rows.length;
    this.#dialog("new-dialog", (choice) => {
      if (choice.startsWith(":")) return { type: "resume", game: choice.slice(1) };
      if (!choice) return undefined;
      const options = { level: Number(level.value), variant: variant.value };
      return {
        type: "deal",
        options: { ...options, practice: practice.checked, winnable: winnable.checked },
        seed: seed.value.trim() || null,
        daily: choice === "daily",
      };
    });
  }

  // Painting.

  /**
   * @param {Reply} reply
   * @param {Job} job
   */
  #show(reply, { message, tries }) {
    if (reply.setup) this.#setUp(reply.setup, Boolean(reply.can_deal));
    const before = this.#state;
    const putAside = message.type === "deal" && before.summary && !before.view?.loss;
    if (reply.seen) {
      [this.#state, this.#heardAt] = [reply, performance.now()];
      const same = ["seen", "paused", "game"].every((field) => before[field] === reply[field]);
      if (reply.game) this.#remember(reply, before);
      if (!same || reply.events?.length || reply.why) this.#paint(reply);
      if (!same || !["look", "pick"].includes(message.type)) this.#tell(reply);
      if (putAside && this.#memory.earlier().some(({ id }) => id === before.game)) {
        this.#part("news").textContent = this.#words["web.put_aside"];
      }
    } else if (message.game === this.#game && reply.refusal.reason.endsWith("_game")) {
      this.#state = {};
      this.#paint({});
    }
    // A message that was tried again is stale if its first try got through.
    const excused = reply.refusal?.reason === "stale" && (tries > 1 || message.if_right);
    if (reply.refusal && !excused) this.#tell({ ...this.#state, spoken: "" }, reply.refusal.text);
    const unsaved = this.#memory.blocked || reply.unsaved;
    const notice = unsaved && (message.type === "open" || !this.#part("news").textContent);
    this.#part("trouble").textContent = notice ? this.#words["web.no_storage"] : "";
    this.#setButtons();
  }

  /**
   * @param {Reply} reply
   * @param {Reply} before
   */
  #remember(reply, before) {
    const { game, view, summary, daily, seen } = reply;
    if (game === before.game && seen === before.seen) return;
    const begun = view && (view.mistakes || view.round > 1 || view.piles.some(hasPlacedCards));
    const name = daily ? `${daily}. ${summary}` : summary;
    this.#game = game;
    this.#memory.note(game, view?.loss ? null : begun ? name : "");
  }

  /**
   * @param {Reply} setup
   * @param {boolean} canDeal
   */
  #setUp({ words, variants, theme, piles, hand }, canDeal) {
    [this.#words, this.#canDeal] = [words, canDeal];
    this.#memory.item("localStorage", ":words", JSON.stringify(words));
    for (const [name, colour] of Object.entries(theme)) {
      this.#part("root").style.setProperty(`--${name}`, colour);
    }
    for (const each of this.#root.querySelectorAll("[data-words]")) {
      each.textContent = words[String(each.getAttribute("data-words"))];
    }
    this.#part("board").ariaLabel = words["label.board"];
    const form = /** @type {HTMLFormElement} */ (this.#part("new-dialog").firstElementChild);
    const levels = [1, 2, 3].map((n) => new Option(`${n}: ${words[`help.level.${n}`]}`, `${n}`));
    form.level.replaceChildren(...levels);
    form.variant.replaceChildren(
      ...Object.keys(variants).map((key) => new Option(variants[key], key)),
    );
    form.seed.placeholder = words["option.any_seed"];
    this.#piles = piles.map((/** @type {number[]} */ box, /** @type {number} */ position) => {
      const pile = element("button", "", { className: "pile", tabIndex: position === 12 ? 0 : -1 });
      pile.dataset.pile = String(position);
      pile.addEventListener("click", (click) => this.#pick(position, click.detail > 1));
      return placed(pile, box);
    });
    this.#part("piles").replaceChildren(...this.#piles);
    placed(this.#part("hand"), hand);
    this.#part("new").hidden = !canDeal;
    /** @type {HTMLElement} */ (this.#part("main").parentElement).hidden = false;
  }

  #setButtons() {
    const { view, paused, seen, can_undo, can_redo, daily } = this.#state;
    let [action, label] = ["pause", "pause"];
    if (!seen) [action, label] = ["new", "new_game"];
    else if (paused) [action, label] = ["resume", "resume"];
    else if (view.phase === "won") [action, label] = ["next_round", "next_round"];
    else if (view.loss) [action, label] = [this.#canDeal ? "deal" : "restart", "again"];
    this.#part("main").dataset.action = action;
    this.#part("main").textContent = this.#words[`button.${label}`] ?? "";
    const playing = this.#playing;
    const allowed = {
      hint: playing,
      give_up: playing,
      undo: view && can_undo,
      redo: view && can_redo,
    };
    for (const [id, yes] of Object.entries({ ...allowed, restart: seen, help: seen })) {
      this.#part(id).ariaDisabled = String(!yes);
    }
    this.#part("why").hidden = !view?.loss;
    this.#part("hint").hidden = Boolean(view?.loss);
    this.#part("seed").hidden = !(view?.loss && this.#canDeal && !daily);
    this.#part("give_up").hidden = !this.#part("seed").hidden;
  }

  /**
   * @param {Reply} reply
   * @param {string} [refusal]
   */
  #tell(reply, refusal) {
    const wrong = reply.events?.find((/** @type {Reply} */ event) => event.type === "misplaced");
    this.#part("prompt").textContent = reply.prompt ?? "";
    this.#part("news").textContent = refusal ?? reply.news ?? "";
    this.#part("news").classList.toggle("bad", Boolean(refusal ?? wrong));
    this.#part("spoken").textContent = refusal ?? reply.spoken ?? this.#words["label.paused"];
    this.#piles.forEach((pile, position) => {
      pile.classList.toggle("hint", reply.hint === position);
      pile.classList.toggle("wrong", wrong?.position === position);
    });
    if (reply.hint !== undefined && !refusal) this.#focus(reply.hint);
  }

  /** @param {Reply} reply */
  #paint(reply) {
    const held = this.#drawn("[data-hand]");
    const hadFocus = this.#root.activeElement?.classList.contains("pile");
    this.#part("drawing").innerHTML = reply.svg ?? ""; // The library escapes all text in it.
    this.#part("rules").textContent = [reply.daily, reply.rules].filter(Boolean).join(" · ");
    this.#part("paused").hidden = !reply.paused;
    this.#part("piles").hidden = !reply.view;
    this.#part("hand").hidden = reply.view?.phase !== "place";
    if (hadFocus && !reply.view) this.#part("main").focus({ preventScroll: true });
    const paragraphs = (reply.help ?? []).map((/** @type {string} */ text) => element("p", text));
    this.#part("help-text").replaceChildren(...paragraphs);
    this.#piles.forEach((pile, position) => {
      pile.ariaLabel = reply.piles?.[position] ?? null;
      pile.ariaDisabled = String(!this.#playing);
    });
    /** @type {Map<string, Reply>} */
    const events = new Map(reply.events?.map((/** @type {Reply} */ event) => [event.type, event]));
    // This cue stays until the next move, so a turn is plain even without motion.
    this.#part("turned").hidden = !events.has("rotated") || reply.view.phase !== "place";
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#animate(events, held);
  }

  /**
   * The new board is already drawn, so these only show how it came about.
   * @param {Map<string, Reply>} events
   * @param {SVGGraphicsElement | null} held The card that was in hand.
   */
  #animate(events, held) {
    const hand = this.#drawn("[data-hand]");
    const pile = (/** @type {number} */ at) => this.#drawn(`[data-position="${at}"]`);
    const [put, turn] = [events.get("placed"), events.get("rotated")];
    const drawn = events.get("revealed") ?? events.get("chosen");
    if (put && held && hand) {
      held.removeAttribute("data-hand");
      hand.after(held);
      const glide = held.animate({ translate: ["0", offset(held, pile(put.position))] }, 140);
      glide.onfinish = () => held.remove();
    }
    for (const each of turn ? this.#root.querySelectorAll("[data-position], [data-label]") : []) {
      const [out, back] = [offset(each, pile(0), ","), offset(pile(0), each, ",")];
      /** @param {number} angle */
      const at = (angle) =>
        `translate(${out}) rotate(${angle}deg) translate(${back}) rotate(${-angle}deg)`;
      each.animate(
        { transform: [at(-30 * turn?.steps), at(0)] },
        { duration: 900, easing: "ease-in-out" },
      );
    }
    if (drawn && hand && !turn) {
      const timing = /** @type {const} */ ({
        duration: 140,
        delay: put ? 100 : 0,
        fill: "backwards",
      });
      hand.animate({ translate: [offset(hand, pile(drawn.position)), "0"] }, timing);
    }
    if (events.has("misplaced"))
      hand?.animate({ translate: ["0", "-8px", "8px", "-5px", "0"] }, 300);
  }

  #endAnimations() {
    for (const animation of this.#root.getAnimations()) animation.finish();
  }
}

/** @param {Reply} pile */
function hasPlacedCards(pile) {
  return pile.face_up.length > 0;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @param {object} [properties]
 */
function element(tag, text, properties) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/**
 * @template {HTMLElement} Placed
 * @param {Placed} element
 * @param {number[]} box Its left, top, width and height, as shares of the board's.
 */
function placed(element, box) {
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

/**
 * From the middle of one drawn thing to the middle of another, as two CSS lengths.
 * @param {Element | null} from
 * @param {Element | null} to
 */
function offset(from, to, separator = " ") {
  const [a, b] = [from, to].map((each) => /** @type {SVGGraphicsElement} */ (each).getBBox());
  const steps = [b.x - a.x + (b.width - a.width) / 2, b.y - a.y + (b.height - a.height) / 2];
  return steps.map((step) => `${step}px`).join(separator);
}

/** @param {number} milliseconds */
function clockTime(milliseconds) {
  const total = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, at) => (at ? `${part}`.padStart(2, "0") : part))
    .join(":");
}

if (!customElements.get("clock-solitaire"))
  customElements.define("clock-solitaire", ClockSolitaire);
