// Carrying messages: one at a time, in order, and again until each is answered.

import type { Message, Send } from "./api.d.ts";
import type { Reply } from "./protocol.ts";

const SLOW = 800; // All times are in milliseconds.
const GIVE_UP = 10_000;

// It would surprise the player if one of these were obeyed long after it was pressed.
const COMMANDS = [
  "hint",
  "undo",
  "redo",
  "restart",
  "give_up",
  "deal",
  "drill",
  "next_round",
  "reset",
  "record",
  "review",
  "why",
  "seed",
];
// These are tried for ever, even if the server answers with an error.
const ESSENTIAL = ["open", "pause"];
// With these statuses, a proxy says that the server is away or busy, and may soon be back.
const AWAY = [408, 429, 502, 503, 504];
// Any other error may be the message's own fault, and it must not hold up the rest for ever.
const TRIES = 3;
const TRIES_OF_A_PICK = 8;

export interface Job {
  message: Message;
  tries: number;
  dropped?: boolean;
  /** Answers whoever is waiting for its reply, although the jobs before it are still trying. */
  release?: (reply: null) => void;
}

/** Why there is no reply yet. `text` is from `send`, and is shown in place of the key's words. */
export interface Delay {
  key: "web.waiting" | "web.loading" | "web.unreachable" | "web.error";
  status?: string;
  text?: string;
}

let hasHung = false;

export function postTo(url: string): Send {
  return async (message, _, signal) => {
    const headers = { "Content-Type": "application/json" };
    // With keepalive, a message is still sent if the tab is closing. But Chromium holds such a
    // request's connection for 30 seconds after it is aborted, so a hanging server gets no more.
    const keepalive = document.hidden && !hasHung;
    const options = { method: "POST", headers, body: JSON.stringify(message), keepalive };
    signal.addEventListener("abort", () => (hasHung = true));
    const response = await fetch(url, { ...options, signal });
    hasHung = false;
    if (!response.ok) throw response;
    return response.json();
  };
}

function isHopeless({ message: { type }, tries }: Job, status?: number): boolean {
  if (!status || AWAY.includes(status) || ESSENTIAL.includes(type)) return false;
  return tries >= (type === "pick" ? TRIES_OF_A_PICK : TRIES);
}

export class Line {
  readonly jobs: Job[] = [];
  /** Whether the last try failed. */
  isDown = false;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly send: Send,
    private readonly answered: (reply: Reply, job: Job) => void,
    private readonly delayed: (delay: Delay) => void,
    private readonly undelivered: () => void,
  ) {}

  /** It settles when every message that is now waiting has been answered or dropped. */
  get emptied(): Promise<unknown> {
    return this.last;
  }

  /** Gives the reply, or null if the message is dropped or the server keeps failing on it. */
  add(message: Message): Promise<Reply | null> {
    if (this.isDown && this.jobs.length && COMMANDS.includes(message.type)) {
      this.undelivered();
      return Promise.resolve(null);
    }
    const job: Job = { message, tries: 0 };
    this.jobs.push(job);
    const done = this.last.then(() => this.carry(job));
    this.last = done.catch(reportError);
    return Promise.race([done, new Promise<null>((release) => (job.release = release))]);
  }

  /** Send none of the messages that have yet to leave. */
  dropWaiting(): void {
    for (const job of this.jobs) job.dropped ||= job.tries === 0;
  }

  private dropCommands(): void {
    const commands = this.jobs.filter((job) => !job.dropped && COMMANDS.includes(job.message.type));
    for (const job of commands) {
      job.dropped = true;
      job.release?.(null);
    }
    if (commands.length) this.undelivered();
    // Something must go on trying, to find out when the server is back.
    if (this.jobs.every((job) => job.dropped)) this.add({ type: "look" });
  }

  private async carry(job: Job): Promise<Reply | null> {
    let reply: Reply | null | "again" = job.dropped ? null : "again";
    while (reply === "again") reply = await this.attempt(job);
    this.jobs.shift();
    if (reply) this.answered(reply, job);
    return reply;
  }

  private async attempt(job: Job): Promise<Reply | null | "again"> {
    let waiting = true;
    const slow = () => job.tries === 1 && this.delayed({ key: "web.waiting" });
    const timers = [setTimeout(slow, SLOW)];
    // A browser has only a few connections to a site, so one that hangs must be given back.
    const request = new AbortController();
    timers.push(setTimeout(() => request.abort(), GIVE_UP));
    const late = new Promise<never>((_, fail) => request.signal.addEventListener("abort", fail));
    const progress = (done: number | string) => {
      timers.forEach(clearTimeout);
      if (!waiting) return;
      if (typeof done === "string") this.delayed({ key: "web.loading", text: done });
      else this.delayed({ key: "web.loading", status: `${Math.floor(100 * done)}%` });
    };
    job.tries += 1;
    try {
      const reply = await Promise.race([this.send(job.message, progress, request.signal), late]);
      this.isDown = false;
      return reply;
    } catch (error) {
      [waiting, this.isDown] = [false, true];
      const { status, text: words } = (error ?? {}) as { status?: number; text?: unknown };
      const text = typeof words === "string" ? words : undefined;
      this.delayed({ key: status ? "web.error" : "web.unreachable", status: `${status}`, text });
      if (job.tries >= 2) this.dropCommands();
      if (job.dropped) return null;
      if (isHopeless(job, status)) {
        if (job.message.type !== "look") this.undelivered();
        return null;
      }
      await new Promise((wake) => setTimeout(wake, Math.min(500 * job.tries, 4000)));
      return "again";
    } finally {
      waiting = false;
      timers.forEach(clearTimeout);
    }
  }
}
