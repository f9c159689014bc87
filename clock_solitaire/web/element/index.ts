// <clock-solitaire>. It joins input to the client, and replies to painting. It knows no rule.

import { type Aim, settlePiles } from "./aim.ts";
import { endAnimations } from "./animation.ts";
import type { Action, ClockSolitaire as Api, Change, Send, View } from "./api.d.ts";
import { Client, type Sight } from "./client.ts";
import { Commands } from "./commands.ts";
import { Dialogs } from "./dialogs.ts";
import { Keys } from "./keys.ts";
import { paint, setUp, showStatus, showTime, tell } from "./painting.ts";
import { Parts } from "./parts.ts";
import { DOUBLE, type Player, Pointer } from "./pointer.ts";
import { allows, type Reply } from "./protocol.ts";
import { Sound } from "./sound.ts";
import { Switches } from "./switches.ts";
import { type Delay, type Job, postTo } from "./transport.ts";

// The replies to these leave the board's words as they are, unless the game has changed.
const QUIET = ["look", "pick", "record", "reset", "why", "review"];

const PROPERTIES = ["src", "readonly", "controls", "storageKey", "sound", "send"];

// So that the module can be imported where there is no DOM, as in rendering on a server.
const Base = globalThis.HTMLElement ?? Object;

export class ClockSolitaire extends Base implements Api {
  static observedAttributes = ["src", "readonly", "controls", "hidden", "sound"];

  #send: Send | null = null;
  #parts = new Parts(this.attachShadow({ mode: "open" }));
  #client: Client = new Client({
    send: (...message) => (this.#send ?? postTo(`${this.src}`))(...message),
    isReadonly: () => this.readonly,
    isInSight: () => this.#isInSight(),
    answered: (reply, before, job) => this.#show(reply, before, job),
    delayed: (delay) => this.#showDelay(delay),
    undelivered: () => this.#showUndelivered(),
  });
  #switches = new Switches(
    this.#parts,
    () => this.#client.memory,
    () => this.sound,
  );
  #sound = new Sound(this, () => this.sound && !this.readonly && !this.#switches.isOn("mute"));
  #dialogs = new Dialogs(this.#parts, this.#switches);
  #commands = new Commands(this.#client, this.#dialogs, () => !this.#hasControls());
  #keys: Keys;
  #lastPick = { place: -1, at: 0 };
  #hint: Reply = {};
  #problem: string | null = null;
  #isDelayed = false;
  #connection = new AbortController();
  #timer?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    const player: Player = {
      sight: () => this.#client.sight(),
      pick: (aim, sight, at) => this.#pick(aim, sight, at),
      press: (action) => {
        this.#lastPick.place = -1; // What follows a button is no double click.
        this.#commands.press(action);
      },
    };
    const pointer = new Pointer(this.#parts, player);
    this.#keys = new Keys(this.#parts, player, () => {
      const { cancelDrag } = pointer;
      cancelDrag?.();
      return Boolean(cancelDrag) || this.#dialogs.close();
    });
    this.#parts.get("root").addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType !== "touch") this.#client.refresh();
    });
  }

  get src(): string | null {
    return this.getAttribute("src");
  }

  set src(url: string | null) {
    this.#reflect("src", url);
  }

  get readonly(): boolean {
    return this.hasAttribute("readonly");
  }

  set readonly(is: boolean) {
    // A framework may give an empty string, as the attribute would have.
    this.toggleAttribute("readonly", Boolean(is) || (is as unknown) === "");
  }

  get sound(): boolean {
    return this.hasAttribute("sound");
  }

  set sound(has: boolean) {
    this.toggleAttribute("sound", Boolean(has) || (has as unknown) === "");
  }

  get controls(): "none" | null {
    return this.getAttribute("controls") === "none" ? "none" : null;
  }

  set controls(kind: "none" | null) {
    this.#reflect("controls", kind);
  }

  get storageKey(): string | null {
    return this.getAttribute("storage-key");
  }

  set storageKey(key: string | null) {
    this.#reflect("storage-key", key);
  }

  get send(): Send | null {
    return this.#send;
  }

  set send(send: Send | null) {
    this.#send = send;
    this.#open();
  }

  get view(): View | null {
    return this.#client.state.view ?? null;
  }

  get actions(): string[] {
    return this.#client.state.actions ?? [];
  }

  act(name: Action): void {
    this.#lastPick.place = -1;
    this.#commands.act(name);
  }

  refresh(game?: string): void {
    this.#client.refresh(game);
  }

  /** The board then takes its keys. */
  override focus(options?: FocusOptions): void {
    this.#parts.get("root").focus(options);
  }

  connectedCallback(): void {
    // One that was set before this module was loaded hides the class's own.
    for (const name of PROPERTIES.filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    // An idle board has no timer, so this is how it learns that the page has shown it again.
    const sight = new IntersectionObserver(() => this.#tick());
    sight.observe(this);
    signal.addEventListener("abort", () => sight.disconnect());
    window.addEventListener("focus", () => this.#client.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.#tick(), { signal });
    document.addEventListener("keydown", (press) => this.#keys.takeStray(press), { signal });
    this.#open();
  }

  disconnectedCallback(): void {
    this.#connection.abort();
    this.#tick();
  }

  attributeChangedCallback(name: string, _: string | null, value: string | null): void {
    // Until the element is defined, Svelte writes a false property as this attribute.
    if ((name === "readonly" || name === "sound") && value === "false") this[name] = false;
    if (name === "hidden") this.#client.tick();
    else if (name === "sound") this.#switches.show();
    else if (name !== "controls") this.#open();
    if (!this.#hasControls()) this.#dialogs.close();
  }

  #reflect(attribute: string, value: string | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(attribute);
    else this.setAttribute(attribute, value);
  }

  /** It waits for the rest of the script, which may be setting other attributes. */
  async #open(): Promise<void> {
    await null;
    if (this.isConnected && (this.#send || this.src !== null)) {
      this.#client.open(this.storageKey ?? this.#defaultKey());
    }
  }

  /** So that a visitor's games outlast a reload. Boards with one `src` are told apart by order. */
  #defaultKey(): string | null {
    if (this.src === null) return null;
    const boards = (this.getRootNode() as ParentNode).querySelectorAll("clock-solitaire");
    const place = [...boards].filter((each) => each.src === this.src).indexOf(this);
    return `clock-solitaire ${new URL(this.src, document.baseURI).pathname} ${place}`;
  }

  #hasControls(): boolean {
    return this.controls !== "none" && !this.readonly;
  }

  #isInSight(): boolean {
    const isLaidOut = this.checkVisibility?.() ?? this.getClientRects().length > 0;
    return !document.hidden && isLaidOut && getComputedStyle(this).visibility === "visible";
  }

  #scheduleTick(): void {
    clearTimeout(this.#timer);
    const delay = this.isConnected && !document.hidden ? this.#client.nextTick : null;
    if (delay !== null) this.#timer = setTimeout(() => this.#tick(), delay);
  }

  #tick(): void {
    const client = this.#client;
    client.tick();
    this.#scheduleTick();
    // The player need not wait for the server to have the cards hidden.
    if (this.#isDelayed && client.isSending("pause") && this.#parts.get("paused").hidden) {
      const { seen, rules, daily } = client.state;
      const paused = { seen, rules, daily, paused: true, actions: ["resume"] };
      paint(this.#parts, paused);
      tell(this.#parts, paused);
      showStatus(this.#parts, paused);
    }
    if (client.state.running && !client.away && !this.readonly) {
      showTime(this.#parts, client.state, performance.now() - client.heardAt);
    }
  }

  #pick(aim: Aim, sight: Sight, at: number): Promise<unknown> {
    const [last, place] = [this.#lastPick, aim.place ?? aim.position];
    this.#lastPick = { place, at };
    if (allows(this.#client.state, "pick")) endAnimations(this.#parts);
    const doubled = !aim.isDrop && last.place === place && at - last.at <= DOUBLE;
    return this.#client.pick(aim, sight, doubled);
  }

  #showDelay({ key, status = "", text }: Delay): void {
    const trouble = this.#parts.get("trouble");
    const words = text ?? this.#client.words[key].replace("{status}", status);
    const hasFailed = key === "web.error" || key === "web.unreachable";
    const isNew = words !== trouble.textContent;
    if (isNew) trouble.textContent = words;
    trouble.classList.toggle("bad", hasFailed);
    if (isNew && this.controls === "none") this.#parts.get("spoken").textContent = words;
    this.#isDelayed = true;
    this.#scheduleTick();
    if (isNew && hasFailed) {
      this.#problem = words;
      this.#announce("clock-change", {});
    }
  }

  #showUndelivered(): void {
    const { state, words } = this.#client;
    this.#problem = words["web.undelivered"];
    tell(this.#parts, this.#parts.get("paused").hidden ? state : {}, this.#problem);
    this.#announce("clock-change", {});
  }

  #show(reply: Reply, before: Reply, { message, tries }: Job): void {
    const [parts, { state, memory, words }] = [this.#parts, this.#client];
    const keys = ["seen", "paused", "game"] as const;
    const changed = keys.some((key) => before[key] !== state[key]) || Boolean(reply.events?.length);
    const isNew =
      changed || Boolean(reply.setup) || message.type === "pause" || before.prompt !== state.prompt;
    // A message that was tried again is stale if its first try got through.
    const excused = reply.refusal?.reason === "stale" && (tries > 1 || message.if_right);
    const [lastProblem, problem] = [this.#problem, excused ? null : (reply.refusal?.text ?? null)];
    [this.#problem, this.#isDelayed] = [problem, false];
    this.#scheduleTick();
    parts.keepingFocus(() => {
      if (reply.setup) setUp(parts, reply.setup);
      if (isNew) paint(parts, state);
      else if (this.readonly) showTime(parts, state, 0);
      if (reply.seen && (isNew || !QUIET.includes(message.type)))
        tell(parts, this.#withHint(reply));
      if (problem) tell(parts, state, problem);
      showStatus(parts, state);
    });
    this.#switches.show();
    this.#sound.play(reply.events ?? []);
    if (state.ranked && state.turned) settlePiles(parts);
    if (reply.hint !== undefined && parts.root.activeElement) parts.focusPile(reply.hint);
    const isWaitingForMain = (state.paused && !before.paused) || (state.ending && !before.ending);
    if (isWaitingForMain && parts.root.activeElement) this.#keys.focusMain();
    const warns = (memory.blocked || reply.unsaved) && (message.type === "open" || !state.news);
    parts.get("trouble").textContent = warns ? words["web.no_storage"] : "";
    if (state.ending && reply.record) parts.get("place").textContent = reply.record.place;
    else if (state.ending && isNew && allows(state, "record") && this.#hasControls()) {
      this.#client.send({ type: "record" });
    }

    if (changed || problem !== lastProblem || `${before.actions}` !== `${state.actions}`) {
      this.#announce("clock-change", reply);
    }
    const wasInPlay = before.seen && before.game === state.game && !before.ending;
    if (state.ending && wasInPlay) this.#announce("clock-end", reply);
  }

  /** A hint stays until the board changes, even through a pause. */
  #withHint(reply: Reply): Reply {
    if (reply.hint !== undefined) this.#hint = reply;
    const { game, seen, hint, news } = this.#hint;
    if (game !== reply.game || seen !== reply.seen) this.#hint = {};
    return this.#hint.seen && !reply.paused && !reply.news ? { ...reply, hint, news } : reply;
  }

  #announce(type: string, { events = [] }: Reply): void {
    const { ranked = false, paused = false, day = null } = this.#client.state;
    const [view, actions, problem] = [this.view, this.actions, this.#problem];
    const detail: Change = { view, events, actions, ranked, paused, daily: day, problem };
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (globalThis.customElements && !customElements.get("clock-solitaire")) {
  customElements.define("clock-solitaire", ClockSolitaire);
}
