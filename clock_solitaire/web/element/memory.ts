// Which game this tab is playing, and the earlier ones. It works on without storage.

export class Memory {
  blocked = false;
  private readonly spare = new Map<string, string>();

  constructor(private readonly key: string | null) {}

  /** Write a value if one is given, and give what is stored. */
  item(place: "localStorage" | "sessionStorage", suffix: string, value?: string): string | null {
    if (value !== undefined) this.spare.set(suffix, value);
    try {
      if (this.key && value !== undefined) window[place].setItem(this.key + suffix, value);
      if (this.key && !this.blocked) return window[place].getItem(this.key + suffix);
    } catch {
      this.blocked = true;
    }
    return this.spare.get(suffix) ?? null;
  }

  json(suffix: string): object | null {
    try {
      return JSON.parse(this.item("localStorage", suffix) ?? "null");
    } catch {
      return null;
    }
  }

  game(): string | null {
    return this.item("sessionStorage", "") ?? this.item("localStorage", "");
  }

  earlier(): { id: string; summary: string }[] {
    const list = this.json(":earlier");
    return Array.isArray(list) ? list.filter((each) => each?.id) : [];
  }

  /** The summary is what to list the game as: null if it is over, and "" for no change. */
  note(id: string, summary: string | null): void {
    this.item("sessionStorage", "", id);
    this.item("localStorage", "", id);
    if (summary === "") return;
    const others = this.earlier().filter((each) => each.id !== id);
    const list = summary ? [{ id, summary }, ...others] : others;
    this.item("localStorage", ":earlier", JSON.stringify(list.slice(0, 11)));
  }
}
