// The dialogs. Each gives the message that the player chose in it, if any.

import { element, type Parts } from "./parts.ts";
import type { Message, Options, Setup } from "./protocol.ts";

function form(parts: Parts): HTMLFormElement {
  return parts.get("new-dialog").firstElementChild as HTMLFormElement;
}

export function fillForm(parts: Parts, { words, variants }: Setup): void {
  const { level, variant, seed } = form(parts);
  const levels = [1, 2, 3].map((n) => new Option(`${n}: ${words[`help.level.${n}`]}`, `${n}`));
  level.replaceChildren(...levels);
  variant.replaceChildren(...Object.entries(variants).map(([key, name]) => new Option(name, key)));
  seed.placeholder = words["option.any_seed"];
}

function ask(dialog: HTMLDialogElement): Promise<string> {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => answer(dialog.returnValue);
  });
}

export async function showHelp(parts: Parts): Promise<undefined> {
  await ask(parts.get("help-dialog"));
}

export async function offerNewGame(
  parts: Parts,
  earlier: { id: string; summary: string }[],
  last: Options = { level: 1, variant: "classic", practice: false, winnable: false },
): Promise<Message | undefined> {
  const { level, variant, practice, winnable, seed } = form(parts);
  [level.value, variant.value, seed.value] = [last.level, last.variant, ""];
  [practice.checked, winnable.checked] = [last.practice, last.winnable];
  const rows = earlier.map(({ id, summary }) => element("button", summary, { value: `:${id}` }));
  parts.get("earlier").replaceChildren(...rows);
  parts.get("earlier-title").hidden = !rows.length;
  const choice = await ask(parts.get("new-dialog"));
  if (choice.startsWith(":")) return { type: "resume", game: choice.slice(1) };
  if (!choice) return undefined;
  const options: Options = {
    level: Number(level.value),
    variant: variant.value,
    practice: practice.checked,
    winnable: winnable.checked,
  };
  return { type: "deal", options, seed: seed.value.trim() || null, daily: choice === "daily" };
}
