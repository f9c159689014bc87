// Clicks, drags and keys, turned into what the player meant.

import { endAnimations } from "./animation.ts";
import type { Parts } from "./parts.ts";

const DOUBLE_CLICK = 500; // Milliseconds.
const PILE_KEYS = "c1234567890-=";
const KEYS = new Map(Object.entries({ h: "hint", u: "undo", r: "redo", p: "pause" }));
const BUTTONS = ["hint", "undo", "redo", "restart", "give_up", "seed", "why", "new", "help"];

export interface Intentions {
  pick(position: number, doubled: boolean): void;
  press(button: string): void;
}

export class Input {
  private lastPick = { position: -1, at: 0 };
  private lastMain = -DOUBLE_CLICK;

  constructor(
    private readonly parts: Parts,
    private readonly meant: Intentions,
  ) {
    for (const id of BUTTONS) parts.get(id).addEventListener("click", () => meant.press(id));
    parts.get("main").addEventListener("click", (click) => this.main(click));
    parts.get("piles").addEventListener("click", (click) => {
      this.pick(parts.piles.indexOf(click.target as HTMLButtonElement), click.detail > 1);
    });
    parts.get("hand").addEventListener("pointerdown", (down) => this.drag(down));
    parts.get("panel").addEventListener("click", () => {
      this.lastPick.position = -1; // What follows a button is no double click.
    });
    parts.get("root").addEventListener("keydown", (press) => this.key(press));
  }

  /** The second half of a double press would meet a button that has changed its meaning. */
  private main(click: MouseEvent): void {
    const byKey = click.detail === 0;
    const doubled = byKey ? click.timeStamp - this.lastMain < DOUBLE_CLICK : click.detail > 1;
    if (byKey) this.lastMain = click.timeStamp;
    if (!doubled) this.meant.press("main");
  }

  private pick(position: number, doubled = false): void {
    const last = this.lastPick;
    this.lastPick = { position, at: performance.now() };
    const again = last.position === position && this.lastPick.at - last.at <= DOUBLE_CLICK;
    this.meant.pick(position, doubled || again);
  }

  private key(press: KeyboardEvent): void {
    const target = press.target as HTMLElement;
    if (target.closest("dialog") || press.ctrlKey || press.metaKey || press.altKey) return;
    const key = press.key.length === 1 ? press.key.toLowerCase() : press.key;
    const at = Number(target.dataset.pile) || 12;
    const ways = { ArrowRight: (at % 12) + 1, ArrowLeft: at - 1 || 12, ArrowUp: 12, ArrowDown: 0 };
    const way = new Map(Object.entries(ways)).get(key);
    if (way !== undefined) this.parts.focus(way);
    else if (press.repeat && key !== "Tab") press.preventDefault();
    else if (PILE_KEYS.includes(key)) this.pick(PILE_KEYS.indexOf(key));
    else if (KEYS.has(key)) this.meant.press(String(KEYS.get(key)));
    else return;
    press.preventDefault();
  }

  private drag(down: PointerEvent): void {
    const { parts } = this;
    const handle = parts.get("hand");
    const scale = 640 / parts.get("board").clientWidth; // The drawing's units in a pixel.
    const dragging = new AbortController();
    const shift = (by: string) => parts.drawn("[data-hand]")?.style.setProperty("translate", by);
    const follow = (event: PointerEvent) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (event.type === "pointermove") return shift(`${x * scale}px ${y * scale}px`);
      dragging.abort();
      shift("0");
      const under = parts.root.elementsFromPoint(event.clientX, event.clientY);
      const position = parts.piles.findIndex((pile) => under.includes(pile));
      if (event.type === "pointerup" && position >= 0) this.pick(position);
    };
    endAnimations(parts);
    handle.setPointerCapture(down.pointerId);
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      handle.addEventListener(type, follow, { signal: dragging.signal });
    }
  }
}
