// The elements in the shadow root.

import { type Child, drawing, make } from "./dom.ts";
import GUIDE from "./guide.css";
import type { Words } from "./protocol.ts";
import STYLES from "./styles.css";

const LABELS: Words = { give_up: "resign", deal: "again" };
const SPEAKER = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M3 9h4l5-4v14l-5-4H3z"></path>\
<path class="on" d="M15 9q2.5 3 0 6M18 6q5 6 0 12"></path>\
<path class="off" d="M16 9l6 6m0-6l-6 6"></path></svg>`;

export class Parts {
  words: Words = {};
  /** By position. They are for the keyboard and screen readers: a pointer aims at the drawing. */
  readonly piles = Array.from({ length: 13 }, (_, at) =>
    make("button", { class: "pile", "data-pile": at, tabindex: at === 12 ? 0 : -1 }),
  );

  constructor(readonly root: ShadowRoot) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES + GUIDE);
    root.adoptedStyleSheets = [sheet];
    const board = make(
      "div",
      { id: "board", role: "group" },
      make("div", { id: "drawing", "aria-hidden": "true" }),
      make("div", { id: "piles", hidden: true }, ...this.piles),
      make("div", { id: "hand", hidden: true }, make("i", { id: "fuse", hidden: true })),
      this.worded("div", "web.turned", { id: "turned", "aria-hidden": "true", hidden: true }),
      this.worded("div", "label.paused", { id: "paused", hidden: true }),
      make("div", { id: "cheer", "aria-hidden": "true", hidden: true }),
    );
    const words = make(
      "div",
      { id: "words", part: "message", tabindex: 0 },
      make("div", { id: "ending", hidden: true }),
      make("p", { id: "trouble", role: "alert" }),
      make("p", { id: "new" }),
      make("p", { id: "news" }),
      make("p", { id: "prompt" }),
      make("p", { id: "lesson" }),
      make("p", { id: "place" }),
      make("div", { id: "offers" }),
    );
    const buttons = ["menu", "undo", "why", "hint", "review"].map((name) => this.button(name));
    const main = make("button", { id: "main" });
    const bar = make("div", { id: "bar", hidden: true }, ...buttons, main);
    const mute = make(
      "button",
      { id: "mute", part: "button mute", hidden: true },
      drawing(SPEAKER),
    );
    const game = make(
      "div",
      { id: "game" },
      make("div", { id: "stage" }, make("div", { id: "frame", part: "board" }, board), mute),
      make(
        "div",
        { id: "panel", part: "panel", dir: "auto" },
        make("p", { id: "rules" }),
        words,
        bar,
      ),
    );
    const spoken = make("p", { id: "spoken", role: "status" });
    const dialog = make("dialog", { id: "dialog", "aria-labelledby": "title" });
    root.append(make("div", { id: "root", tabindex: -1 }, game, spoken, dialog));
  }

  get<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    return this.root.getElementById(id) as Kind;
  }

  drawn(selector: string): SVGGraphicsElement | null {
    return this.get("drawing").querySelector(selector);
  }

  /** An element whose text is an entry of the wording, and follows it. */
  worded<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    key: string,
    attributes: Parameters<typeof make>[1] = {},
  ): HTMLElementTagNameMap[Tag] {
    return make(tag, { ...attributes, "data-words": key }, this.words[key] as Child);
  }

  button(action: string, key = labelOf(action)): HTMLButtonElement {
    const attributes = { type: "button", part: `button ${action}`, "data-action": action };
    return this.worded("button", key, attributes);
  }

  focusPile(position: number): void {
    for (const [at, pile] of this.piles.entries()) pile.tabIndex = at === position ? 0 : -1;
    this.piles[position].focus({ preventScroll: true });
  }

  /** Make a change. If the board had the focus, it keeps it, even if its holder is hidden. */
  keepingFocus(change: () => void): void {
    const holder = this.root.activeElement;
    change();
    const isLost = !holder?.getClientRects().length || !this.root.activeElement;
    if (holder && isLost) this.get("root").focus({ preventScroll: true });
  }
}

export function labelOf(action: string): string {
  return action === "record" ? "stats.title" : `button.${LABELS[action] ?? action}`;
}
