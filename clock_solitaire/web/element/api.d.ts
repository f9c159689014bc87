// The types of <clock-solitaire>.

/** A rank and a suit, such as "TH". */
export type Card = string;
/** A place on the screen: 1 to 12 as on an upright clock, or 0 for the centre. */
export type Position = number;
export type Loss = "blocked" | "resigned" | "out_of_lives" | "out_of_time";

export interface Pile {
  position: Position;
  label: number | null;
  face_down: number;
  /** Do not show these on a turned dial: they give the hours away. */
  face_up: Card[];
}

/** All that the player may know of a game. */
export interface View {
  phase: "reveal" | "place" | "choose" | "won" | "lost";
  card: Card | null;
  twelve: Position;
  score: number;
  round: number;
  elapsed_us: number;
  piles: Pile[];
  active: Position;
  kings: number;
  variant: string;
  event_count: number;
  mistakes: number;
  lives: number | null;
  time_left_us: number | null;
  second_chance: boolean;
  loss: Loss | null;
  /** Whether the game is lost, or its last round is won. */
  over: boolean;
  /** Cards placed in this round. */
  placed: number;
  /** How many must be placed to win this round. */
  cards: number;
}

/** Something that happened. A later release may have more types. */
export type GameEvent = { elapsed_us: number; points: number } & (
  | { type: "dealt"; round: number; twelve: Position }
  | { type: "revealed" | "placed" | "misplaced"; card: Card; position: Position }
  | { type: "chosen"; card: Card; position: Position; depth: number; swapped: boolean }
  | { type: "rotated"; steps: number; twelve: Position; marked: boolean }
  | { type: "adjusted" }
  | { type: "won"; round: number; score: number }
  | { type: "lost"; round: number; score: number; face_down: number; loss: Loss }
);

/** What a button can do. */
export type Action =
  | "hint"
  | "undo"
  | "redo"
  | "restart"
  | "give_up"
  | "pause"
  | "resume"
  | "next_round"
  | "deal"
  | "daily"
  | "why"
  | "review"
  | "drill"
  | "seed"
  | "record"
  | "look";

export interface Message {
  type: string;
  [field: string]: unknown;
}

/**
 * Carries a message to Python, and gives the reply. If that will be slow, call `progress` with
 * the share that is done, from 0 to 1, or with words to show. The board then waits for it.
 * If it fails, it may throw an object with a `status`, or with `text` to show.
 * `signal` aborts when the board stops waiting for this try. Pass it to `fetch`.
 */
export type Send = (
  message: Message,
  progress: (done: number | string) => void,
  signal: AbortSignal,
) => Promise<object>;

export interface Change {
  /** Null when no card may be shown. */
  view: View | null;
  events: GameEvent[];
  /** The types of message that would be obeyed now. */
  actions: string[];
  /** To deal while a ranked game is in play is to give it up, so ask first. */
  ranked: boolean;
  paused: boolean;
  /** The day whose deal it is, such as "2027-01-03". */
  daily: string | null;
  /** Words for the player about a lost connection, a lost game or a refusal. */
  problem: string | null;
}

export declare class ClockSolitaire extends HTMLElement {
  /** These five reflect the attributes. */
  src: string | null;
  readonly: boolean;
  controls: "none" | null;
  storageKey: string | null;
  sound: boolean;
  /** It is used in place of the `src` attribute. */
  send: Send | null;
  readonly view: View | null;
  readonly actions: string[];
  /** Do what that action's button does. Only `daily` may ask the player first. */
  act(name: Action): void;
  /** Ask how the game stands, after something else has changed it; or show another game. */
  refresh(game?: string): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "clock-solitaire": ClockSolitaire;
  }
  interface GlobalEventHandlersEventMap {
    "clock-change": CustomEvent<Change>;
    "clock-end": CustomEvent<Change>;
  }
}
