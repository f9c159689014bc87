// The keyboard. A key that the board uses goes no further, and every other key is left alone.

import type { Parts } from "./parts.ts";
import { DOUBLE, type Player } from "./pointer.ts";

const PILE_KEYS = [..."c1234567890-="];
const ACTIONS = new Map(Object.entries({ h: "hint", u: "undo", r: "redo", p: "toggle_pause" }));

/**
 * What the key types, if the board knows that. Otherwise a key of the top row, or a letter of
 * another script, goes by its place on the keyboard.
 */
function keyOf({ key, code }: KeyboardEvent): string {
  const typed = key.length === 1 ? key.toLowerCase() : key;
  if (PILE_KEYS.includes(typed) || ACTIONS.has(typed)) return typed;
  if (code === "Minus") return "-";
  if (code === "Equal") return "=";
  const isForeign = /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  const isByPlace = code.startsWith("Digit") || (code.startsWith("Key") && isForeign);
  return isByPlace ? code.slice(-1).toLowerCase() : typed;
}

export class Keys {
  private lastMain = -DOUBLE;
  private isModified = false;

  /** `cancel` closes whatever Escape should, and says whether there was anything. */
  constructor(
    private readonly parts: Parts,
    private readonly player: Player,
    private readonly cancel: () => boolean,
  ) {
    const root = parts.get("root");
    root.addEventListener("keydown", (press) => this.take(press));
    root.addEventListener("keyup", () => (this.isModified = false));
    root.addEventListener("focusout", () => (this.isModified = false));
    // A browser presses a button for Shift+Enter too, but that key is the host's.
    const dropModified = (click: Event) => this.isModified && click.stopPropagation();
    root.addEventListener("click", dropModified, true);
  }

  /** While nothing on the page has the focus, a board that is in view takes its keys. */
  takeStray(press: KeyboardEvent): void {
    const { top, bottom, height } = this.parts.get("board").getBoundingClientRect();
    const isInView = height > 0 && top >= -height / 2 && bottom <= innerHeight + height / 2;
    const scrolls = press.key === "ArrowUp" || press.key === "ArrowDown";
    const wouldScroll = scrolls && document.documentElement.scrollHeight > innerHeight;
    const isStray = press.target === document.body && !press.defaultPrevented;
    if (isStray && isInView && !wouldScroll) this.take(press);
    if (isStray && press.defaultPrevented && !this.parts.root.activeElement) {
      this.parts.get("root").focus({ preventScroll: true });
    }
  }

  /** Put the focus on the way on. A key that was already on its way down must not press it. */
  focusMain(): void {
    const offer = this.parts.get("offers").querySelector<HTMLElement>(".main");
    const main = offer ?? this.parts.get("main");
    if (this.parts.root.activeElement === main || this.parts.get("game").inert) return;
    main.focus({ preventScroll: true });
    this.lastMain = performance.now();
  }

  private take(press: KeyboardEvent): void {
    if (this.use(press)) {
      press.preventDefault();
      press.stopPropagation();
    }
  }

  private use(press: KeyboardEvent): boolean {
    const { parts, player } = this;
    const target = press.target as HTMLElement;
    const key = keyOf(press);
    // Some keyboards need Shift for their digits.
    const isShifted = press.shiftKey && (key.length > 1 || key === " ");
    const presses = key === "Enter" || key === " ";
    const hasModifier = press.ctrlKey || press.metaKey || press.altKey || isShifted;
    this.isModified = hasModifier && presses;
    if (hasModifier || press.isComposing) return false;
    if (key === "Escape") return this.cancel();
    if (presses && target.matches("button")) {
      press.stopPropagation();
      return press.repeat || this.isDoubled(target, press);
    }
    if (parts.get("game").inert || parts.root.host.hasAttribute("readonly")) return false;
    const at = Number(target.dataset.pile) || 12;
    const ways = { ArrowRight: (at % 12) + 1, ArrowLeft: at - 1 || 12, ArrowUp: 12, ArrowDown: 0 };
    const way = new Map(Object.entries(ways)).get(key);
    const [position, action] = [PILE_KEYS.indexOf(key), ACTIONS.get(key)];
    if (way !== undefined && target.id !== "words") parts.focusPile(way);
    else if (position < 0 && !action) return false;
    else if (press.repeat) return true;
    else if (action) player.press(action);
    else player.pick({ position }, player.sight(), press.timeStamp);
    return true;
  }

  /** The second half of a double press would meet a button that has changed its meaning. */
  private isDoubled(button: HTMLElement, press: KeyboardEvent): boolean {
    if (!button.matches("#main, .main, [data-action=review]")) return false;
    const isDoubled = press.timeStamp - this.lastMain < DOUBLE;
    this.lastMain = press.timeStamp;
    return isDoubled;
  }
}
