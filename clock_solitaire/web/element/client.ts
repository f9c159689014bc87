// The conversation with Python: which game this is, how it stands, and what a pick was aimed at.

import type { Aim } from "./aim.ts";
import type { Message, Send } from "./api.d.ts";
import { Memory } from "./memory.ts";
import { allows, lastMove, type Reply, type Setup, type Words } from "./protocol.ts";
import { type Delay, type Job, Line } from "./transport.ts";

const HEARTBEAT = 5000; // All times are in milliseconds.
const TICK = 100; // How often a running clock is drawn.
const FOLLOW = 1000; // How often an onlooker looks.
const NOTICE = 400; // How long a player needs to notice a change that they did not make.
const PASSIVE = ["open", "look", "record"];

// Only for a page that has never had a reply, and so has no wording.
const FIRST_WORDS: Words = {
  "web.waiting": "Waiting for an answer…",
  "web.loading": "Loading the game… {status}",
  "web.unreachable": "The game cannot be reached. Trying again…",
  "web.error": "The server failed, with error {status}.",
  "web.undelivered": "That did not get through to the game. Try again in a moment.",
};

/** The board that the player had seen when they began a pick. */
export interface Sight {
  seen?: string;
  /** How many of their own messages had been answered, or null if one was on its way. */
  answered: number | null;
}

export interface Host {
  send: Send;
  isReadonly(): boolean;
  isInSight(): boolean;
  answered(reply: Reply, before: Reply, job: Job): void;
  delayed(delay: Delay): void;
  /** Something that the player asked for has been dropped, because the server is failing. */
  undelivered(): void;
}

export class Client {
  /** The latest reply that had a game in it. */
  state: Reply = {};
  setup: Setup | null = null;
  words = FIRST_WORDS;
  memory = new Memory(null);
  heardAt = 0;
  /** What to ask for, to deal the last game's rules again even if that game is lost. */
  sameAgain: object = { choice: 0 };
  /** Whether the board has been out of sight since the last message. */
  away = true;
  private inSight = true;
  private awakeAt = Date.now();
  private opened = false;
  private game: string | null = null;
  private pinned = false; // Whether the host has named the game to show.
  private answered = 0;
  /** The reply to the player's own last message, and when it came. */
  private lastAnswer = { reply: {} as Reply, at: 0 };
  private surprise = { at: -NOTICE, seen: "" };
  private readonly line: Line;

  constructor(private readonly host: Host) {
    const delayed = (delay: Delay) => {
      this.away ||= delay.key === "web.error" || delay.key === "web.unreachable";
      host.delayed(delay);
    };
    this.line = new Line(this.post.bind(this), this.receive.bind(this), delayed, host.undelivered);
  }

  /** Whether the player has done something that is not yet answered. */
  get busy(): boolean {
    return this.line.jobs.some((job) => !PASSIVE.includes(job.message.type));
  }

  /** How soon `tick` is needed, or null if nothing changes until the player or the page acts. */
  get nextTick(): number | null {
    if (this.host.isReadonly()) return FOLLOW;
    return this.state.running || this.busy ? TICK : null;
  }

  isSending(type: string): boolean {
    return this.line.jobs.some((job) => job.message.type === type);
  }

  /** Ask for the game for the first time, or else look again. */
  open(storageKey: string | null): void {
    if (this.opened) {
      this.refresh();
      return;
    }
    this.opened = true;
    const memory = new Memory(storageKey);
    [this.memory, this.words] = [memory, { ...FIRST_WORDS, ...memory.words }];
    const own = this.game ?? memory.ownGame;
    this.game = own ?? memory.anyGame;
    const latest = !this.pinned && (own ? "if_gone" : true);
    this.line.add({ type: "open", earlier: memory.earlier, latest });
  }

  refresh(game?: string): void {
    this.pinned ||= Boolean(game);
    if (!this.opened) this.game = game ?? this.game;
    // A message that has yet to leave will bring the state in any case.
    else if (game || !this.line.jobs.some((job) => !job.tries)) this.send({ type: "look", game });
  }

  /** An onlooker sends nothing but looks. */
  async send(message: Message): Promise<Reply | null> {
    const isAllowed = message.type === "look" || !this.host.isReadonly();
    return this.opened && isAllowed ? this.line.add(message) : null;
  }

  /** Tell the server when the board goes out of sight, and that it has not. */
  tick(): void {
    this.noticeSleep();
    const [{ running, view }, inSight] = [this.state, this.host.isInSight()];
    const since = performance.now() - this.heardAt;
    const due = Math.min(HEARTBEAT, (view?.time_left_us ?? Infinity) / 1000);
    const isDue = this.host.isReadonly() || (running && since > due);
    const hasChanged = inSight !== this.inSight;
    this.inSight = inSight;
    if (hasChanged && !inSight && !running) this.away = true;
    else if (hasChanged || (inSight && isDue && !this.line.jobs.length)) this.refresh();
  }

  sight(): Sight {
    const unnoticed = performance.now() - this.surprise.at < NOTICE;
    const seen = unnoticed ? this.surprise.seen : this.state.seen;
    return { seen, answered: this.busy ? null : this.answered };
  }

  /**
   * A pick on a board that another window has changed is refused. One that was begun before the
   * player's own last move was shown, or that doubles it, counts only if it is right.
   */
  async pick(aim: Aim, begun: Sight, doubled: boolean): Promise<Reply | null> {
    const [{ state }, { position, also }] = [this, aim];
    const sight = aim.isDrop && this.cameDuringDrag(begun, position) ? this.sight() : begun;
    const early = this.busy || sight.answered !== this.answered;
    const isSlip = doubled && !this.goesOnSamePile();
    if (state.ranked) {
      // A ranked game allows no free guess, so a doubtful pick is played in full or not at all.
      if (isSlip) return null;
      if (early) return this.pickIfStillMeant(position, sight);
      return this.send({ type: "pick", position, seen: sight.seen });
    }
    if (!allows(state, "pick") && !early) return null;
    const seen = early ? undefined : sight.seen;
    return this.send({ type: "pick", position, also, seen, if_right: early || isSlip });
  }

  /** Whether the card in hand belongs where the player has just put the last one. */
  private goesOnSamePile(): boolean {
    const { reply } = this.lastAnswer;
    return lastMove(reply, "placed")?.card[0] === reply.view?.card?.[0] && !reply.turned;
  }

  /** Whether the card was turned up after the player reached for it, and the drop is meant for it. */
  private cameDuringDrag(begun: Sight, position: number): boolean {
    if (this.busy || begun.answered === this.answered) return false;
    const { reply, at } = this.lastAnswer;
    if (performance.now() - at > NOTICE) return true;
    // Elsewhere a drop as quick as this counts if it is right. Here it can only count or be lost.
    const repeats = lastMove(reply, "placed", "misplaced")?.position === position;
    return Boolean(this.state.ranked) && (!repeats || this.goesOnSamePile());
  }

  /** Wait for the answers. Play it if the card and the dial are still as the player saw them. */
  private async pickIfStillMeant(position: number, sight: Sight): Promise<Reply | null> {
    await this.line.emptied;
    const { reply } = this.lastAnswer;
    const wrong = lastMove(reply, "misplaced");
    const corrects = wrong && wrong.position !== position && !reply.turned;
    const isMeant = corrects || (!wrong && this.state.seen === sight.seen);
    if (!isMeant || this.busy || !allows(this.state, "pick")) return null;
    return this.send({ type: "pick", position, seen: corrects ? reply.seen : sight.seen });
  }

  /** A long gap between ticks means that the computer slept. Only the date is sure to show it. */
  private noticeSleep(): void {
    this.away ||= Date.now() - this.awakeAt > HEARTBEAT;
    this.awakeAt = Date.now();
  }

  private post(
    message: Message,
    progress: Parameters<Send>[1],
    signal: AbortSignal,
  ): Promise<object> {
    // A message that is tried again keeps these, so it is refused if it got through before.
    message.seen ??= this.state.seen;
    message.game ??= this.game ?? undefined;
    this.noticeSleep();
    // If this board showed a stopped clock, any time since then passed in another window.
    const away = this.away || !this.state.running || message.game !== (this.game ?? undefined);
    this.away = !this.inSight;
    const role = this.host.isReadonly() ? { watch: true, latest: !this.pinned } : { away };
    const [setup, touch] = [this.setup?.name ?? null, matchMedia("(pointer: coarse)").matches];
    const utc_offset = -new Date().getTimezoneOffset();
    return this.host.send({ ...message, ...role, setup, touch, utc_offset }, progress, signal);
  }

  private receive(reply: Reply, job: Job): void {
    const [before, { type, game }] = [this.state, job.message];
    const memory = this.host.isReadonly() ? null : this.memory;
    this.heardAt = performance.now();
    if (reply.setup) {
      [this.setup, this.words] = [reply.setup, reply.setup.words];
      memory?.keepWords(this.words);
    }
    const visitorsGame = reply.signed_out && !this.pinned && memory?.visitorsGame;
    if (visitorsGame && visitorsGame !== game) {
      this.line.dropWaiting();
      this.game = visitorsGame;
      this.line.add({ type: "open", latest: true });
      return;
    }
    // The board now goes to the ranked game, and these were meant for another.
    if (reply.refusal?.reason === "ranked_in_play") this.line.dropWaiting();
    if (reply.game && reply.game !== before.game)
      memory?.keepGame(reply.game, Boolean(reply.visitor));
    if (reply.seen) {
      [this.state, this.game] = [reply, reply.game ?? this.game];
      const { choice, options } = reply;
      const isStandard = choice === null && this.setup?.offer?.standard;
      this.sameAgain = isStandard ? { options } : { choice: choice ?? 0 };
      const isOwn = !PASSIVE.includes(type) && !reply.refusal;
      if (!isOwn && before.seen && before.seen !== reply.seen) {
        this.surprise = { at: this.heardAt, seen: before.seen };
      }
    } else if (game === (this.game ?? undefined) && reply.refusal?.reason.endsWith("_game")) {
      this.state = { actions: reply.actions };
    }
    if (!PASSIVE.includes(type)) {
      this.answered += 1;
      this.lastAnswer = { reply, at: this.heardAt };
    }
    this.host.answered(reply, before, job);
  }
}
