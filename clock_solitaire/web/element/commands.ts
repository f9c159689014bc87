// What each button does.

import type { Message } from "./api.d.ts";
import type { Client } from "./client.ts";
import type { Dialogs } from "./dialogs.ts";
import { type Child, drawing } from "./dom.ts";
import { askForDeal } from "./new_game.ts";
import { paint } from "./painting.ts";
import { allows, type Reply } from "./protocol.ts";
import { showGames, showResults } from "./record.ts";
import { share } from "./share.ts";

const QUESTIONS: Record<string, [title: string, question: string]> = {
  restart: ["button.restart", "web.ask_restart"],
  give_up: ["button.resign", "web.ask_resign"],
};
const IN_DIALOGS = ["menu", "new_game", "record", "restart", "give_up"];
const REPEATABLE = ["undo", "redo", "hint"];

export class Commands {
  private isAsking = false;

  constructor(
    private readonly client: Client,
    private readonly dialogs: Dialogs,
    private readonly isBare: () => boolean,
  ) {}

  /** The player has pressed a button or its key. */
  press(action: string): void {
    const { paused, ending } = this.client.state;
    if (action === "toggle_pause") this.act(paused ? "resume" : "pause");
    else if (action === "share") share(this.dialogs.parts, ending?.share ?? "");
    else if (action === "winnable") this.dealAgain(ending?.winnable ?? {});
    else if (action === "next_level") this.dealAgain(ending?.next_level?.deal ?? {});
    else if (action === "way_back") this.leaveDrill(ending?.way_back);
    else if (action === "deal" && !this.isBare()) this.dealAgain(this.client.sameAgain);
    else if (IN_DIALOGS.includes(action)) this.inDialogs(action);
    else this.act(action);
  }

  /** Do it without asking first. */
  act(action: string): void {
    const { client } = this;
    // While a move is unanswered, what will be allowed next is not known.
    const type = action === "daily" ? "deal" : action;
    // These are sent even if they will be refused, so that the server says why.
    const isExplained = REPEATABLE.includes(action) && Boolean(client.state.seen);
    if (!allows(client.state, type) && !client.busy && !isExplained) return;
    if (action === "look") paint(this.dialogs.parts, { ...client.state, events: [], turned: 0 });
    if (action === "record") this.inDialogs(action);
    else if (client.isSending(type) && !REPEATABLE.includes(action)) return;
    else if (action === "why" || action === "review") this.showPicture(action);
    else if (action === "daily") this.dealDaily();
    else if (action === "deal") client.send({ type, ...client.sameAgain });
    else client.send({ type });
  }

  /**
   * A player does not expect the deal of the day to cost a game, so a board with controls asks.
   * The server uses the last game's rules. If it has lost that game, it must be told them.
   */
  private async dealDaily(): Promise<void> {
    const [{ client }, deal] = [this, { type: "deal", daily: true }];
    const asks = client.state.counts_as_loss && !client.state.ranked && !this.isBare();
    const agreed = asks ? await this.dealOrAsk(deal) : deal;
    const reply = agreed && (await client.send(agreed));
    if (reply?.refusal?.reason.endsWith("_game")) client.send({ ...deal, ...client.sameAgain });
  }

  /** The game that is shown is over, but another may be in progress. */
  private async dealAgain(fields: object, type = "deal"): Promise<void> {
    const { client } = this;
    if (client.isSending(type)) return;
    const deal = await this.dealOrAsk({ type, ...fields });
    if (deal) client.send(deal);
  }

  private leaveDrill(message?: Message): void {
    if (message?.type === "deal") this.dealAgain({});
    else if (message) this.client.send(message);
  }

  /** What it costs to leave the game. The streak is added when the server has told it. */
  private warning(state: Reply): Child {
    if (!state.counts_as_loss || !allows(state, "record")) return null;
    const warning = this.dialogs.parts.worded("p", "web.counts_as_loss", { class: "warning" });
    this.client
      .send({ type: "record" })
      .then((reply) => warning.append(" ", reply?.record?.at_stake ?? ""));
    return warning;
  }

  private async showPicture(type: "why" | "review"): Promise<void> {
    const before = this.client.state;
    const reply = await this.client.send({ type });
    if (!reply || reply.refusal) return;
    const { svg, lines } = reply.review ?? { svg: reply.svg, lines: reply.lines ?? [] };
    const { parts } = this.dialogs;
    this.client.state = { ...reply, svg: before.svg };
    if (this.isBare()) {
      parts.get("drawing").replaceChildren(drawing(svg));
      parts.get("spoken").textContent = reply.review ? lines.join(" ") : `${reply.spoken}`;
      return;
    }
    const drill = reply.review && allows(reply, "drill") && parts.button("drill");
    if (drill) drill.classList.add("main");
    if (await this.dialogs.read(`button.${type}`, lines, svg, drill)) {
      await this.dealAgain({ game: reply.game }, "drill");
    }
  }

  /** The clock stops until the last dialog closes. */
  private async inDialogs(action: string): Promise<void> {
    const { client } = this;
    if (this.isAsking || this.isBare()) return;
    const { state } = client;
    const pauses = allows(state, "pause") && (state.running || client.busy);
    if (pauses) client.send({ type: "pause" });
    this.isAsking = true;
    const message = await this.choose(action, state).finally(() => (this.isAsking = false));
    const staysHere =
      client.state.game === state.game && message?.type !== "deal" && !message?.game;
    // A deal that went back to this game has ended the pause, and its words must stay.
    const isPaused = client.state.paused || client.isSending("pause");
    if (pauses && staysHere && isPaused) client.send({ type: "resume", stay: true });
    // It is meant for the game that was showing, even if the board has since gone to another.
    if (message) client.send({ game: state.game, ...message });
  }

  private async choose(action: string, state: Reply): Promise<Message | undefined> {
    const { client, dialogs } = this;
    if (action === "menu") return this.choose(await dialogs.menu(state), state);
    if (action === "help") await dialogs.read("button.help", state.help ?? []);
    else if (action === "record") await this.showRecord("record");
    else if (action === "new_game" && client.setup?.offer) {
      // The form's deal of the day would only go back to that game, which costs nothing.
      const warning = state.daily_in_progress ? null : this.warning(state);
      const deal = await askForDeal(dialogs, client.setup, client.setup.offer, state, warning);
      const mustAsk = isRankedInPlay(state) || state.daily_in_progress;
      return deal && mustAsk ? this.dealOrAsk(deal) : deal;
    } else if (action === "earlier") {
      const record = (await client.send({ type: "record" }))?.record;
      const chosen = record && (await showGames(dialogs, record, this.warning(state)));
      const givesUp = chosen?.type === "resume" && state.ranked && allows(state, "give_up");
      if (!givesUp) return chosen;
      if (!(await this.confirmLeaving())) return undefined;
      await client.send({ type: "give_up", game: state.game });
      return chosen;
    } else if (QUESTIONS[action]) {
      const warning = action === "give_up" ? this.warning(state) : null;
      return (await dialogs.confirm(...QUESTIONS[action], warning)) ? { type: action } : undefined;
    } else if (action) return { type: action };
    return undefined;
  }

  private async showRecord(type: "record" | "reset"): Promise<void> {
    const record = (await this.client.send({ type }))?.record;
    const isDaily = Boolean(this.client.state.day);
    if (record && (await showResults(this.dialogs, record, isDaily)))
      await this.showRecord("reset");
  }

  /**
   * Only the server knows what a deal would cost. With `ask`, it deals if that is nothing, and
   * otherwise refuses. Give the deal to send again, if the player then agrees to the cost.
   */
  private async dealOrAsk(deal: Message): Promise<Message | undefined> {
    const { game } = this.client.state;
    const reply = await this.client.send({ ...deal, ask: true });
    const reason = reply?.refusal?.reason;
    if (reply && reason === "counts_as_loss") {
      const warning = this.warning(reply);
      const agrees = await this.dialogs.confirm("button.new_game", "web.ask_deal", warning);
      return agrees ? deal : undefined;
    }
    const wouldGiveUp = reason === "ranked_in_play" && reply?.game === game;
    return wouldGiveUp && (await this.confirmLeaving()) ? deal : undefined;
  }

  private confirmLeaving(): Promise<boolean> {
    return this.dialogs.confirm("button.resign", "web.ask_leave");
  }
}

function isRankedInPlay(state: Reply): boolean {
  return Boolean(state.ranked) && (allows(state, "give_up") || allows(state, "next_round"));
}
