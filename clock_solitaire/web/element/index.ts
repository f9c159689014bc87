// <clock-solitaire>. It joins input to transport, and replies to painting. It knows no rule.

import { endAnimations } from "./animation.ts";
import { fillForm, offerNewGame, showHelp } from "./dialogs.ts";
import { Input } from "./input.ts";
import { Memory } from "./memory.ts";
import { paint, setButtons, setUp, showTime, tell } from "./painting.ts";
import { Parts } from "./parts.ts";
import { inPlay, type Message, type Reply, type Send, type Words } from "./protocol.ts";
import { type Job, Line } from "./transport.ts";

const HEARTBEAT = 5000; // Milliseconds.

// Only for a page that has never had a reply, and so has no wording.
const FIRST_WORDS: Words = {
  "web.waiting": "Waiting for an answer…",
  "web.unreachable": "The game cannot be reached. Trying again…",
  "web.error": "The server failed, with error {status}.",
};

export class ClockSolitaire extends HTMLElement {
  #send: Send | null = null;
  #state: Reply = {}; // The latest reply that had a game in it.
  #words = FIRST_WORDS;
  #game: string | null = null;
  #parts = new Parts(this.attachShadow({ mode: "open" }));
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

  constructor() {
    super();
    new Input(this.#parts, {
      pick: (position, doubled) => this.#pick(position, doubled),
      press: (button) => this.#press(button),
    });
    this.#parts.get("root").addEventListener("pointerenter", () => this.refresh());
  }

  /** The function that carries a message to the game, and gives its reply. */
  get send(): Send | null {
    return this.#send;
  }

  set send(send: Send | null) {
    this.#send = send;
    this.#open();
  }

  /** Ask how the game stands, after something else has changed it; or show another game. */
  refresh(game?: string): void {
    if (this.#opened && (game || !this.#line.jobs.length)) this.#line.add({ type: "look", game });
  }

  connectedCallback(): void {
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

  disconnectedCallback(): void {
    this.#connection.abort();
    this.#away = true;
  }

  #open(): void {
    if (this.#opened || !this.#send || !this.isConnected) return;
    this.#opened = true;
    this.#memory = new Memory(this.getAttribute("storage-key"));
    this.#words = { ...FIRST_WORDS, ...this.#memory.json(":words") };
    this.#game = this.#memory.game();
    this.#line.add({ type: "open" });
  }

  #post(message: Message): Promise<Reply> {
    // A message that is tried again keeps these, so it is refused if it got through before.
    message.seen ??= this.#state.seen;
    message.game ??= this.#game ?? undefined;
    const away = this.#away || message.game !== this.#game;
    this.#away = document.hidden;
    return (this.#send as Send)({ ...message, away });
  }

  #trouble(key: string, status?: number): void {
    this.#away ||= key !== "web.waiting";
    this.#parts.get("trouble").textContent = this.#words[key].replace("{status}", String(status));
  }

  #tick(): void {
    const { running, view } = this.#state;
    if (!running || !view || document.hidden) return;
    const since = performance.now() - this.#heardAt;
    if (since > Math.min(HEARTBEAT, (view.time_left_us ?? Infinity) / 1000)) this.refresh();
    if (!this.#away) showTime(this.#parts, view, since);
  }

  #pick(position: number, doubled: boolean): void {
    const { busy } = this.#line;
    if (!inPlay(this.#state) && !busy) return;
    endAnimations(this.#parts);
    // A click made before the last one is answered cannot have been aimed at the next card.
    this.#line.add({ type: "pick", position, if_right: doubled || busy });
  }

  #press(button: string): void {
    const [parts, line] = [this.#parts, this.#line];
    if (button === "pause" && !inPlay(this.#state) && !this.#state.paused) return;
    const isMain = button === "main" || button === "pause";
    const type = isMain ? String(parts.get("main").dataset.action) : button;
    const earlier = this.#memory.earlier().filter((each) => each.id !== this.#game);
    if (type === "new") this.#during(offerNewGame(parts, earlier, this.#state.options));
    else if (type === "help") this.#during(showHelp(parts));
    else if (isMain ? !line.has(type) : parts.get(type).ariaDisabled !== "true" || line.busy) {
      line.add({ type });
    }
  }

  /** Stop the clock while a dialog is open. */
  async #during(dialog: Promise<Message | undefined>): Promise<void> {
    const { running } = this.#state;
    if (running) this.#line.add({ type: "pause" });
    const message = (await dialog) ?? (running && { type: "resume" });
    if (message) this.#line.add(message);
  }

  #show(reply: Reply, { message, tries }: Job): void {
    const [parts, before] = [this.#parts, this.#state];
    if (reply.setup) {
      [this.#words, this.#canDeal] = [reply.setup.words, Boolean(reply.can_deal)];
      this.#memory.item("localStorage", ":words", JSON.stringify(this.#words));
      setUp(parts, reply.setup, this.#canDeal);
      fillForm(parts, reply.setup);
    }
    const words = this.#words;
    if (reply.seen) {
      [this.#state, this.#heardAt] = [reply, performance.now()];
      const same = (["seen", "paused", "game"] as const).every((key) => before[key] === reply[key]);
      if (reply.game !== before.game || reply.seen !== before.seen) this.#remember(reply);
      if (!same || reply.events?.length || reply.why) paint(parts, reply);
      if (!same || !["look", "pick"].includes(message.type)) tell(parts, reply, words);
      if (message.type === "deal" && this.#memory.earlier().some(({ id }) => id === before.game)) {
        parts.get("news").textContent = words["web.put_aside"];
      }
    } else if (message.game === this.#game && reply.refusal?.reason.endsWith("_game")) {
      this.#state = {};
      paint(parts, {});
    }
    // A message that was tried again is stale if its first try got through.
    const excused = reply.refusal?.reason === "stale" && (tries > 1 || message.if_right);
    if (reply.refusal && !excused) tell(parts, this.#state, words, reply.refusal.text);
    const unsaved = this.#memory.blocked || reply.unsaved;
    const notice = unsaved && (message.type === "open" || !parts.get("news").textContent);
    parts.get("trouble").textContent = notice ? words["web.no_storage"] : "";
    setButtons(parts, this.#state, words, this.#canDeal);
  }

  #remember({ game, view, summary, daily }: Reply): void {
    if (!game) return;
    const placed = view?.piles.some((pile) => pile.face_up.length);
    const begun = view && (view.mistakes || view.round > 1 || placed);
    this.#game = game;
    const name = [daily, summary].filter(Boolean).join(". ");
    this.#memory.note(game, view?.loss ? null : begun ? name : "");
  }
}

if (!customElements.get("clock-solitaire"))
  customElements.define("clock-solitaire", ClockSolitaire);
