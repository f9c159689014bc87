// Dialogs. They lie over the board and not over the page, which stays the host's.

import { type Child, drawing, fill, make } from "./dom.ts";
import type { Parts } from "./parts.ts";
import { allows, type Reply } from "./protocol.ts";
import type { Switches } from "./switches.ts";

export class Dialogs {
  private answer: ((choice: string) => void) | null = null;

  constructor(
    readonly parts: Parts,
    private readonly switches: Switches,
  ) {
    parts.get("dialog").addEventListener("click", ({ target }) => {
      const button = (target as Element).closest<HTMLButtonElement>("button[data-action]");
      if (button?.type === "button") this.close(button.value || button.dataset.action);
    });
  }

  /** Show a dialog, and give the action or value of the button that closed it. */
  async ask(title: string, body: Child[], ...buttons: Child[]): Promise<string> {
    const { parts } = this;
    const [dialog, opener] = [parts.get<HTMLDialogElement>("dialog"), parts.root.activeElement];
    this.close();
    const heading = parts.worded("h2", title, { id: "title", tabindex: -1 });
    const content = make("div", { id: "content", tabindex: 0 }, ...body);
    const row = make("div", { class: "row" }, parts.button("back"), ...buttons);
    fill(dialog, make("div", { id: "sheet", dir: "auto" }, heading, content, row));
    [dialog.open, parts.get("game").inert] = [true, true];
    const offer = row.querySelector<HTMLElement>("[data-action=drill]");
    offer?.setAttribute("aria-describedby", "content");
    (offer ?? heading).focus({ preventScroll: true });
    const choice = await new Promise<string>((answer) => {
      this.answer = answer;
    });
    if (!dialog.open && parts.root.activeElement) {
      (opener as HTMLElement | null)?.focus({ preventScroll: true });
    }
    return choice === "back" ? "" : choice;
  }

  /** Say whether one was open. */
  close(choice = ""): boolean {
    const { parts, answer } = this;
    if (!answer) return false;
    this.answer = null;
    parts.keepingFocus(() => {
      [parts.get<HTMLDialogElement>("dialog").open, parts.get("game").inert] = [false, false];
      parts.get("dialog").replaceChildren();
    });
    answer(choice);
    return true;
  }

  /** The usual things come first. What ends a game comes last, and asks again. */
  menu(state: Reply): Promise<string> {
    const { parts } = this;
    const deals = allows(state, "deal");
    const places = { new_game: deals, earlier: deals, record: deals, help: true };
    const usual = Object.entries(places).filter(([name, yes]) => {
      return yes && (state.seen || name === "new_game");
    });
    const rare = ["undo", "redo", "seed", "restart", "give_up"].filter((each) =>
      allows(state, each),
    );
    return this.ask("button.menu", [
      ...usual.map(([name]) => parts.button(name)),
      this.switches.boxes(),
      make("div", { class: "rare" }, ...rare.map((name) => parts.button(name))),
    ]);
  }

  async confirm(title: string, question: string, warning?: Child): Promise<boolean> {
    const { parts } = this;
    return Boolean(
      await this.ask(title, [parts.worded("p", question), warning], parts.button("yes", title)),
    );
  }

  read(title: string, lines: string[], svg?: string, ...buttons: Child[]): Promise<string> {
    const picture = svg && make("div", { class: "picture" }, drawing(svg));
    const words = make("div", { class: "lines" }, ...lines.map((line) => make("p", {}, line)));
    return this.ask(title, [picture, words], ...buttons);
  }
}
