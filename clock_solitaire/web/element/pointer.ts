// Clicks, taps and drags, turned into what the player meant.

import { type Aim, aimAt, aimOfDrop } from "./aim.ts";
import { endAnimations, endDeal } from "./animation.ts";
import type { Sight } from "./client.ts";
import type { Parts } from "./parts.ts";

export const DOUBLE = 500; // Milliseconds within which a second press is taken as a slip.
const NEAR = 24; // Pixels.
const REPEATABLE = ["undo", "hint"];

export interface Player {
  sight(): Sight;
  /** It settles when the pick has been answered. */
  pick(aim: Aim, sight: Sight): Promise<unknown>;
  press(action: string): void;
}

export class Pointer {
  /** Ends the drag that is under way, if there is one. */
  cancelDrag: (() => void) | null = null;
  private begun: { down: PointerEvent; aim: Aim | null; sight: Sight } | null = null;
  private lastButton: MouseEvent | null = null;

  constructor(
    private readonly parts: Parts,
    private readonly player: Player,
  ) {
    const [root, board] = [parts.get("root"), parts.get("board")];
    for (const type of ["pointerdown", "mousedown", "click"] as const) {
      root.addEventListener(type, (event) => this.dropDoubled(event), true);
    }
    board.addEventListener("pointerdown", (down) => this.down(down));
    // Not "click", which a phone leaves out for a tap that comes soon after a flick.
    board.addEventListener("pointerup", (up) => this.up(up));
    board.addEventListener("pointercancel", () => (this.begun = null));
    board.addEventListener("click", (click) => this.click(click));
    parts.get("paused").addEventListener("click", () => player.press("resume"));
    // Some hosts move the focus when the button goes down, and Safari does not focus buttons.
    root.addEventListener("pointerup", () => {
      if (!parts.root.activeElement) root.focus({ preventScroll: true });
    });
    parts.get("panel").addEventListener("click", ({ target }) => {
      const { action } = (target as HTMLElement).dataset;
      if (action) player.press(action);
    });
  }

  /** The second half of a double tap on a button would land on whatever has taken its place. */
  private dropDoubled(event: MouseEvent): void {
    const last = this.lastButton;
    if (event.type === "click" && event.detail === 0) return; // It came from a key.
    if (last && event.timeStamp - last.timeStamp < DOUBLE && isNear(event, last)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.type === "click") {
      const button = (event.target as Element).closest<HTMLElement>("button:not(.pile), #paused");
      const stays = button?.closest("#bar") && REPEATABLE.includes(`${button.dataset.action}`);
      this.lastButton = button && !stays ? event : null;
    }
  }

  private down(down: PointerEvent): void {
    this.begun = null;
    if (down.button !== 0 || !down.isPrimary || down.ctrlKey) return;
    const sight = this.player.sight();
    endDeal(this.parts);
    if (down.target === this.parts.get("hand")) this.drag(down, sight);
    else this.begun = { down, aim: aimAt(this.parts, down), sight };
  }

  private up(up: PointerEvent): void {
    const { begun } = this;
    if (!begun?.aim || begun.down.pointerId !== up.pointerId) return;
    this.begun = null;
    const isOnItsPile = aimAt(this.parts, up)?.place === begun.aim.position;
    if (isNear(up, begun.down) || isOnItsPile) this.player.pick(begun.aim, begun.sight);
  }

  /** A key or a screen reader has pressed a pile's button. */
  private click(click: MouseEvent): void {
    const position = this.parts.piles.indexOf(click.target as HTMLButtonElement);
    if (click.detail === 0 && position >= 0) this.player.pick({ position }, this.player.sight());
  }

  private drag(down: PointerEvent, sight: Sight): void {
    const { parts } = this;
    const [handle, listening] = [parts.get("hand"), new AbortController()];
    const card = () => parts.drawn("[data-hand]");
    const cancel = () => {
      listening.abort();
      this.cancelDrag = null;
      card()?.style.removeProperty("translate");
    };
    const follow = (move: PointerEvent) => {
      // The drawing's units in a pixel, whatever the page has done to the board's size.
      const scale = 640 / parts.get("board").getBoundingClientRect().width;
      const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
      card()?.style.setProperty("translate", `${x * scale}px ${y * scale}px`);
    };
    const drop = async (up: PointerEvent) => {
      follow(up);
      listening.abort();
      this.cancelDrag = null;
      const dropped = card();
      const aim = dropped && aimOfDrop(parts, dropped, up);
      if (aim) await this.player.pick(aim, sight); // Meanwhile it lies where it was dropped.
      if (dropped?.hasAttribute("data-hand")) dropped.style.removeProperty("translate");
    };
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => unknown,
    ) => handle.addEventListener(type, listener, { signal: listening.signal });
    this.cancelDrag = cancel;
    endAnimations(parts);
    handle.setPointerCapture(down.pointerId);
    on("pointermove", (move) => (move.buttons === 1 ? follow(move) : cancel()));
    on("pointerup", (up) => (up.pointerId === down.pointerId ? drop(up) : cancel()));
    on("pointercancel", cancel);
    on("lostpointercapture", cancel);
    on("contextmenu", (event) =>
      down.pointerType === "touch" ? event.preventDefault() : cancel(),
    );
  }
}

function isNear(one: MouseEvent, other: MouseEvent): boolean {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < NEAR;
}
