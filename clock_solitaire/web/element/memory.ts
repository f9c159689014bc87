// What the board keeps in the browser, under its storage-key. It works on without storage.

import type { Words } from "./protocol.ts";

type Place = "localStorage" | "sessionStorage";

export class Memory {
  blocked = false;

  constructor(private readonly key: string | null) {}

  /** This tab's game, if it has had one. */
  get ownGame(): string | null {
    return this.read("sessionStorage", "");
  }

  /** The game of any tab, which tells the server who the visitor is. */
  get anyGame(): string | null {
    return this.read("localStorage", "");
  }

  /** The last game that was played without an account. It leads back to that visitor's games. */
  get visitorsGame(): string | null {
    return this.read("localStorage", ":visitor");
  }

  keepGame(id: string, isVisitors: boolean): void {
    if (isVisitors) this.write("localStorage", ":visitor", id);
    this.write("sessionStorage", "", id);
    this.write("localStorage", "", id);
  }

  /** The games that release 1.1 listed here. A host needs them to import that player's games. */
  get earlier(): string[] {
    const list = this.json(":earlier");
    return Array.isArray(list) ? list.map((each) => each?.id).slice(0, 12) : [];
  }

  /** For what must be said before the first reply. */
  get words(): Words {
    return { ...this.json(":words") };
  }

  keepWords(words: Words): void {
    this.write("localStorage", ":words", JSON.stringify(words));
  }

  /** One of the Menu's switches, if the player has ever set it. */
  choice(name: string): boolean | null {
    const kept = this.read("localStorage", `:${name}`);
    return kept === null ? null : kept === "true";
  }

  keepChoice(name: string, isOn: boolean): void {
    this.write("localStorage", `:${name}`, `${isOn}`);
  }

  private json(suffix: string): object | null {
    try {
      return JSON.parse(this.read("localStorage", suffix) ?? "null");
    } catch {
      return null;
    }
  }

  private read(place: Place, suffix: string): string | null {
    return this.using(() => window[place].getItem(this.key + suffix)) ?? null;
  }

  private write(place: Place, suffix: string, value: string): void {
    this.using(() => window[place].setItem(this.key + suffix, value));
  }

  private using<Result>(storage: () => Result): Result | undefined {
    try {
      return this.key ? storage() : undefined;
    } catch {
      this.blocked = true;
      return undefined;
    }
  }
}
