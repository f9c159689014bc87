// Clicks, taps and drags, turned into what the player meant.

import { type Aim, aimAt, aimOfDrop, drawnBoxes } from "./aim.ts";
import { endDeal } from "./animation.ts";
import type { Sight } from "./client.ts";
import type { Parts } from "./parts.ts";

export const DOUBLE = 500; // Milliseconds within which a second press is taken as a slip.
const FLICK = 700; // A drag that is as quick as this was aimed when it began.
const NEAR = 24; // Pixels.
const REPEATABLE = ["undo", "hint"];

export interface Player {
  sight(): Sight;
  /**
   * It settles when the pick has been answered. `at` is when the player made it, which on a busy
   * device is well before the board hears of it.
   */
  pick(aim: Aim, sight: Sight, at: number): Promise<unknown>;
  press(action: string): void;
}

/** A finger or a mouse button that is down on the board. */
interface Press {
  down: PointerEvent;
  aim: Aim | null;
  sight: Sight;
}

export class Pointer {
  /** Ends the drag that is under way, if there is one. */
  cancelDrag: (() => void) | null = null;
  /** By pointer, oldest first. */
  private readonly presses = new Map<number, Press>();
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
    board.addEventListener("pointermove", (move) => this.move(move));
    board.addEventListener("pointercancel", ({ pointerId }) => this.presses.delete(pointerId));
    board.addEventListener("touchmove", (move) => this.holdPageStill(move), { passive: false });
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
      const button = (event.target as Element).closest<HTMLElement>(
        "button:not(.pile, #mute), #paused",
      );
      const stays = button?.closest("#bar") && REPEATABLE.includes(`${button.dataset.action}`);
      this.lastButton = button && !stays ? event : null;
    }
  }

  private down(down: PointerEvent): void {
    if (down.isPrimary) this.presses.clear();
    if (down.button !== 0 || down.ctrlKey) return;
    const sight = this.player.sight();
    endDeal(this.parts);
    if (down.target === this.parts.get("hand")) this.drag(down, sight);
    else this.presses.set(down.pointerId, { down, aim: aimAt(this.parts, down), sight });
  }

  /** A finger that travels is scrolling or zooming the page, so no finger is tapping. */
  private move(move: PointerEvent): void {
    const press = this.presses.get(move.pointerId);
    if (press && move.pointerType !== "mouse" && !this.staysPut(press, move)) this.presses.clear();
  }

  /** The browser would take a tap that slides a little for a scroll, and cancel it. */
  private holdPageStill(move: TouchEvent): void {
    const isTapping = [...this.presses.values()].some((press) => press.aim);
    if (isTapping && move.cancelable) move.preventDefault();
  }

  private up(up: PointerEvent): void {
    const press = this.presses.get(up.pointerId);
    this.presses.delete(up.pointerId);
    if (!press?.aim || !this.staysPut(press, up)) return;
    this.forgetResting(press.down);
    this.player.pick(press.aim, press.sight, up.timeStamp);
  }

  private staysPut({ down, aim }: Press, now: PointerEvent): boolean {
    if (isNear(now, down)) return true;
    const place = aimAt(this.parts, now)?.place ?? -1;
    return place >= 0 && (place === aim?.position || place === aim?.place);
  }

  /** A finger that was down all through another's pick is resting, and to lift it is no pick. */
  private forgetResting(pick: PointerEvent): void {
    for (const press of this.presses.values()) {
      if (press.down.timeStamp <= pick.timeStamp) press.aim = null;
    }
  }

  /** A key or a screen reader has pressed a pile's button. */
  private click(click: MouseEvent): void {
    const position = this.parts.piles.indexOf(click.target as HTMLButtonElement);
    if (click.detail !== 0 || position < 0) return;
    this.player.pick({ position }, this.player.sight(), click.timeStamp);
  }

  private drag(down: PointerEvent, sight: Sight): void {
    this.cancelDrag?.();
    const { parts } = this;
    const [handle, listening] = [parts.get("hand"), new AbortController()];
    const pilesAtFirst = drawnBoxes(parts);
    const card = () => parts.drawn("[data-hand]");
    let latest = down;
    const follow = (move: PointerEvent) => {
      latest = move;
      // The drawing's units in a pixel, whatever the page has done to the board's size.
      const scale = 640 / parts.get("board").getBoundingClientRect().width;
      const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
      for (const animation of card()?.getAnimations({ subtree: true }) ?? []) animation.finish();
      card()?.style.setProperty("translate", `${x * scale}px ${y * scale}px`);
    };
    // On a slow line, the next card comes when the player has already reached for it.
    const redrawn = new MutationObserver(() => follow(latest));
    const end = () => {
      listening.abort();
      redrawn.disconnect();
      this.cancelDrag = null;
    };
    const cancel = () => {
      end();
      card()?.style.removeProperty("translate");
    };
    const drop = async (up: PointerEvent) => {
      follow(up);
      end();
      const [dropped, isFlick] = [card(), up.timeStamp - down.timeStamp < FLICK];
      const aim = dropped && aimOfDrop(parts, down, up, isFlick ? pilesAtFirst : []);
      if (aim) {
        this.forgetResting(down);
        await this.player.pick(aim, sight, up.timeStamp); // Meanwhile it lies where it was dropped.
      }
      const isIdle = dropped?.hasAttribute("data-hand") && !this.cancelDrag;
      if (isIdle) dropped?.style.removeProperty("translate");
    };
    const { signal } = listening;
    const on = (
      type: "pointermove" | "pointerup" | "pointercancel" | "lostpointercapture",
      listener: (event: PointerEvent) => unknown,
    ) => {
      const ifOwn = (event: PointerEvent) => event.pointerId === down.pointerId && listener(event);
      handle.addEventListener(type, ifOwn, { signal });
    };
    this.cancelDrag = cancel;
    follow(down);
    redrawn.observe(parts.get("drawing"), { childList: true });
    handle.setPointerCapture(down.pointerId);
    on("pointermove", (move) => (move.buttons === 1 ? follow(move) : cancel()));
    on("pointerup", drop);
    on("pointercancel", cancel);
    on("lostpointercapture", cancel);
    const onMenu = (menu: Event) =>
      down.pointerType === "touch" ? menu.preventDefault() : cancel();
    handle.addEventListener("contextmenu", onMenu, { signal });
  }
}

function isNear(one: MouseEvent, other: MouseEvent): boolean {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < NEAR;
}
