// The player's record: results, and other games.

import type { Message } from "./api.d.ts";
import type { Dialogs } from "./dialogs.ts";
import { make } from "./dom.ts";
import type { GameRow, PlayersRecord, Table } from "./protocol.ts";

/** Say whether the player has chosen to reset the statistics. */
export async function showResults(dialogs: Dialogs, record: PlayersRecord): Promise<boolean> {
  const { parts } = dialogs;
  const others = record.others.map((each) =>
    make("details", {}, make("summary", {}, each.rules), ...results(dialogs, each)),
  );
  const choice = await dialogs.ask("stats.title", [
    make("h3", {}, record.rules),
    ...results(dialogs, record),
    others.length > 0 && parts.worded("h3", "stats.others"),
    ...others,
    make("div", { class: "rare" }, parts.button("reset")),
  ]);
  return choice === "reset" && dialogs.confirm("button.reset", "stats.reset");
}

function results(dialogs: Dialogs, { stats, scores }: Table): HTMLElement[] {
  const { parts } = dialogs;
  const names = ["score", "time", "mistakes", "date"];
  const heads = names.map((name) => parts.worded("th", `label.${name}`));
  const rows = scores.map(({ score, time, mistakes, at }) => {
    const cells = [score, time, mistakes, at ? dated(parts.root.host, at) : ""];
    return make("tr", {}, ...cells.map((cell) => make("td", {}, `${cell}`)));
  });
  return [
    make("div", {}, ...stats.map((line) => make("p", {}, line))),
    parts.worded("h3", "stats.high_scores"),
    rows.length ? make("table", {}, make("tr", {}, ...heads), ...rows) : none(dialogs),
  ];
}

/** Give the message that goes to the game that the player has chosen, if any. */
export async function showGames(
  dialogs: Dialogs,
  { earlier, finished }: PlayersRecord,
): Promise<Message | undefined> {
  const { parts } = dialogs;
  const row = ({ game, title, details, at }: GameRow) => {
    const facts = [...details, dated(parts.root.host, at, "short")].join(" · ");
    const attributes = { type: "button", part: "button game", "data-action": "game", value: game };
    return make("button", attributes, title, make("small", {}, facts));
  };
  const list = (games: GameRow[]) => (games.length ? games.map(row) : [none(dialogs)]);
  const game = await dialogs.ask("button.earlier", [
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

/** In the player's own time zone, and in figures, so that it needs no translating. */
function dated(host: Element, at: string, timeStyle?: "short"): string {
  const style = { dateStyle: "short", timeStyle } as const;
  try {
    return new Date(at).toLocaleString(host.closest("[lang]")?.getAttribute("lang") || [], style);
  } catch {
    return new Date(at).toLocaleString([], style); // The page's language tag is not valid.
  }
}
