// What the element and Python say to each other.

export interface Message {
  type: string;
  [field: string]: unknown;
}

export type Send = (message: Message) => Promise<Reply>;

export interface View {
  phase: "reveal" | "place" | "choose" | "won" | "lost";
  round: number;
  mistakes: number;
  elapsed_us: number;
  time_left_us: number | null;
  loss: string | null;
  piles: { face_up: string[] }[];
}

export interface GameEvent {
  type: string;
  position?: number;
  steps?: number;
}

export type Words = Record<string, string>;

export interface Options {
  level: number;
  variant: string;
  practice: boolean;
  winnable: boolean;
}

export interface Setup {
  words: Words;
  variants: Words;
  theme: Words;
  /** Left, top, width and height, as shares of the board's. */
  piles: number[][];
  hand: number[];
}

export interface Reply {
  refusal?: { reason: string; text: string } | null;
  setup?: Setup;
  can_deal?: boolean;
  unsaved?: boolean;
  // If the game was found.
  game?: string;
  seen?: string;
  paused?: boolean;
  running?: boolean;
  can_undo?: boolean;
  can_redo?: boolean;
  rules?: string;
  summary?: string;
  daily?: string | null;
  options?: Options;
  help?: string[];
  // Unless it is paused.
  view?: View;
  events?: GameEvent[];
  svg?: string;
  piles?: string[];
  prompt?: string;
  news?: string;
  spoken?: string;
  hint?: number;
  why?: boolean;
}

export function inPlay({ view }: Reply): boolean {
  return view?.phase === "place" || view?.phase === "choose";
}
