// Carrying messages: one at a time, in order, and again until each is answered.

import type { Message, Reply, Send } from "./protocol.ts";

const SLOW = 800; // All times are in milliseconds.
const GIVE_UP = 10_000;

export interface Job {
  message: Message;
  tries: number;
}

export class Line {
  readonly jobs: Job[] = [];

  constructor(
    private readonly send: Send,
    private readonly answered: (reply: Reply, job: Job) => void,
    private readonly troubled: (key: string, status?: number) => void,
  ) {}

  /** Whether the player has done something that is not yet answered. */
  get busy(): boolean {
    return this.jobs.some((job) => job.message.type !== "look");
  }

  has(type: string): boolean {
    return this.jobs.some((job) => job.message.type === type);
  }

  async add(message: Message): Promise<void> {
    if (this.jobs.push({ message, tries: 0 }) > 1) return;
    while (this.jobs.length) {
      const job = this.jobs[0];
      const reply = await this.attempt(job);
      if (reply === "again") continue;
      // An answer may add a job, which must not start a second loop.
      try {
        if (reply) this.answered(reply, job);
      } finally {
        this.jobs.shift();
      }
    }
  }

  private async attempt(job: Job): Promise<Reply | "again" | null> {
    const timers = [setTimeout(() => job.tries === 1 && this.troubled("web.waiting"), SLOW)];
    const late = new Promise<never>((_, fail) => timers.push(setTimeout(fail, GIVE_UP)));
    job.tries += 1;
    try {
      return await Promise.race([this.send(job.message), late]);
    } catch (error) {
      const status = (error as { status?: number } | undefined)?.status;
      this.troubled(status ? "web.error" : "web.unreachable", status);
      if (status && job.tries >= 3 && job.message.type !== "open") return null;
      await new Promise((wake) => setTimeout(wake, Math.min(500 * job.tries, 4000)));
      return "again";
    } finally {
      timers.forEach(clearTimeout);
    }
  }
}
