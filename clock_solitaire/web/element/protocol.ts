// What Python says to the element. Only the fields that the manual lists are for other clients.

import type { GameEvent, Message, View } from "./api.d.ts";

export type Words = Record<string, string>;

export interface Options {
  level: number;
  variant: string;
  practice: boolean;
  winnable: boolean;
}

export interface Offer {
  levels: { name: string; about: string }[];
  standard: boolean;
  ranked: boolean | "daily";
}

export interface Setup {
  name: string;
  words: Words;
  variants: Words;
  theme: Words;
  offer: Offer | null;
  /** Left, top, width and height, as shares of the drawing's. */
  piles: number[][];
  hand: number[];
}

export interface Figures {
  score: number;
  time: string;
  mistakes: number;
}

export interface GameRow {
  game: string;
  title: string;
  details: string[];
  at: string | null;
}

export interface Score extends Figures {
  outcome: string;
  helped: boolean;
  at: string | null;
  day: string | null;
  level?: string;
}

/** The results under one set of rules. */
export interface Table {
  rules: string;
  stats: string[];
  progress: { svg: string; trend: string } | null;
  scores: Score[];
}

export interface PlayersRecord extends Table {
  place: string;
  at_stake: string;
  daily: Pick<Table, "stats" | "scores">;
  others: Table[];
  earlier: GameRow[];
  finished: GameRow[];
}

export interface Reply {
  refusal?: { reason: string; text: string } | null;
  actions?: string[];
  setup?: Setup;
  unsaved?: boolean;
  signed_out?: boolean;
  // If the game was found.
  game?: string;
  seen?: string;
  paused?: boolean;
  running?: boolean;
  ranked?: boolean;
  assisted?: boolean;
  drill?: boolean;
  rules?: string;
  visitor?: boolean;
  day?: string | null;
  daily?: string | null;
  /** When the deal of the day next changes, if the day is the site's and not the player's. */
  day_ends?: string | null;
  options?: Options;
  choice?: number | null;
  help?: string[];
  /** These two are about the game in progress, which may not be the one that is shown. */
  counts_as_loss?: boolean;
  daily_in_progress?: boolean;
  put_aside?: boolean;
  record?: PlayersRecord;
  // Unless it is paused.
  view?: View;
  events?: GameEvent[];
  turned?: number;
  svg?: string;
  piles?: string[];
  prompt?: string;
  news?: string;
  lesson?: string;
  whats_new?: string;
  card_time_us?: number;
  spoken?: string;
  hint?: number;
  guide?: number | null;
  lines?: string[];
  ending?: {
    title: string;
    figures: Figures;
    cheer?: string;
    share?: string;
    note?: string;
    winnable?: object | null;
    next_level?: { deal: object; words: string } | null;
    gain?: string[];
    way_back?: Message;
  };
  review?: { svg: string; lines: string[] };
}

export function allows(reply: Reply, action: string): boolean {
  return reply.actions?.includes(action) ?? false;
}

/** The last event of one of these types that moved a card. */
export function lastMove(reply: Reply, ...types: string[]) {
  const event = reply.events?.findLast((each) => types.includes(each.type));
  return event && "position" in event ? event : undefined;
}
