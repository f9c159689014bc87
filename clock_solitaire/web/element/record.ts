// The player's record: results, and other games.

import type { Message } from "./api.d.ts";
import type { Dialogs } from "./dialogs.ts";
import { type Child, drawing, make } from "./dom.ts";
import type { GameRow, PlayersRecord, Score, Table } from "./protocol.ts";

/** Say whether the player has chosen to reset the statistics. */
export async function showResults(
  dialogs: Dialogs,
  record: PlayersRecord,
  isDaily: boolean,
): Promise<boolean> {
  const { parts } = dialogs;
  const others = record.others.map((each) =>
    make("details", {}, make("summary", {}, each.rules), ...results(dialogs, each)),
  );
  const own = [make("h3", {}, record.rules), ...results(dialogs, record)];
  const { stats, scores } = record.daily;
  const daily = [
    parts.worded("h3", "button.daily"),
    lines(stats),
    scores.length > 0 && table(dialogs, scores),
  ];
  const choice = await dialogs.ask("stats.title", [
    ...(isDaily ? [...daily, ...own] : [...own, ...daily]),
    others.length > 0 && parts.worded("h3", "stats.others"),
    ...others,
    make("div", { class: "rare" }, parts.button("reset")),
  ]);
  return choice === "reset" && dialogs.confirm("button.reset", "stats.reset");
}

function results(dialogs: Dialogs, { stats, progress, scores }: Table): Child[] {
  const chart =
    progress &&
    make("div", { class: "chart" }, drawing(progress.svg), make("p", {}, progress.trend));
  const heading = dialogs.parts.worded("h4", "stats.high_scores");
  return [lines(stats), chart, heading, scores.length ? table(dialogs, scores) : none(dialogs)];
}

function lines(texts: string[]): HTMLElement {
  return make("div", {}, ...texts.map((text) => make("p", {}, text)));
}

function table({ parts }: Dialogs, scores: Score[]): HTMLElement {
  const names = ["score", "time", "mistakes", "outcome", "date"];
  const heads = names.map((name) => parts.worded("th", `label.${name}`));
  const rows = scores.map(({ score, time, mistakes, outcome, helped, at, day, level }) => {
    const figures = [score, time, mistakes].map((cell) => make("td", {}, `${cell}`));
    const result = make("td", {}, outcome, helped && parts.worded("small", "label.helped"));
    const date = day ?? (at && dated(at).slice(0, 10));
    const deal = make("td", {}, date, level && make("small", {}, level));
    return make("tr", {}, ...figures, result, deal);
  });
  return make("table", {}, make("tr", {}, ...heads), ...rows);
}

/** Give the message that goes to the game that the player has chosen, if any. */
export async function showGames(
  dialogs: Dialogs,
  { earlier, finished }: PlayersRecord,
  warning: Child,
): Promise<Message | undefined> {
  const { parts } = dialogs;
  const row = ({ game, title, details, at }: GameRow) => {
    // Each fact stays whole, so that a date is not broken across two lines.
    const facts = (at ? [...details, dated(at)] : details).map((fact) => make("span", {}, fact));
    const attributes = { type: "button", part: "button game", "data-action": "game", value: game };
    return make("button", attributes, title, make("small", { class: "facts" }, ...facts));
  };
  const list = (games: GameRow[]) => (games.length ? games.map(row) : [none(dialogs)]);
  const game = await dialogs.ask("button.earlier", [
    earlier.length > 0 && warning,
    ...list(earlier),
    parts.worded("h3", "button.finished"),
    ...list(finished),
  ]);
  // A game that is over is only shown, so the one in progress goes on.
  const type = earlier.some((each) => each.game === game) ? "resume" : "look";
  return game ? { type, game } : undefined;
}

function none({ parts }: Dialogs): HTMLElement {
  return parts.worded("p", "stats.none");
}

/** In the player's own time zone, as "2027-01-03 09:15", which no country reads another way. */
export function dated(at: string): string {
  const moment = new Date(at);
  const local = new Date(moment.getTime() - 60_000 * moment.getTimezoneOffset());
  return local.toISOString().slice(0, 16).replace("T", " ");
}
