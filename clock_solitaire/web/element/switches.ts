// The player's own choices: to mute the board, and to hide the running time.

import { make } from "./dom.ts";
import type { Memory } from "./memory.ts";
import type { Parts } from "./parts.ts";

type Name = "mute" | "hide_time";

export class Switches {
  /** For a board that has no storage. */
  private readonly chosen: Partial<Record<Name, boolean>> = {};

  constructor(
    private readonly parts: Parts,
    private readonly memory: () => Memory,
    private readonly hasSound: () => boolean,
  ) {
    parts.get("mute").addEventListener("click", () => this.set("mute", !this.isOn("mute")));
  }

  isOn(name: Name): boolean {
    return this.memory().choice(name) ?? this.chosen[name] ?? false;
  }

  /** Another window may have changed one. */
  show(): void {
    this.parts.get("board").classList.toggle("no-time", this.isOn("hide_time"));
    const mute = this.parts.get("mute");
    mute.hidden = !this.hasSound() || !mute.hasAttribute("aria-label");
    mute.setAttribute("aria-pressed", `${this.isOn("mute")}`);
  }

  private set(name: Name, isOn: boolean): void {
    this.chosen[name] = isOn;
    this.memory().keepChoice(name, isOn);
    this.show();
  }

  boxes(): HTMLElement {
    const names: Name[] = this.hasSound() ? ["mute", "hide_time"] : ["hide_time"];
    return make("div", { class: "switches" }, ...names.map((name) => this.box(name)));
  }

  private box(name: Name): HTMLElement {
    const box = make("input", { type: "checkbox", name });
    box.checked = this.isOn(name);
    box.addEventListener("change", () => this.set(name, box.checked));
    return make("label", {}, box, this.parts.worded("span", `option.${name}`));
  }
}
