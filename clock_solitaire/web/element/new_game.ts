// The form for a new game. It offers what the host allows.

import type { Message } from "./api.d.ts";
import type { Dialogs } from "./dialogs.ts";
import { type Child, make } from "./dom.ts";
import type { Offer, Options, Reply, Setup } from "./protocol.ts";
import { dated } from "./record.ts";

const DEFAULTS: Options = { level: 1, variant: "classic", practice: false, winnable: false };
const OWN = "own-"; // The start of the value for one of the host's own levels.

export async function askForDeal(
  dialogs: Dialogs,
  setup: Setup,
  offer: Offer,
  state: Reply,
  warning: Child,
): Promise<Message | undefined> {
  const [{ parts }, { words }, last] = [dialogs, setup, state.options ?? DEFAULTS];
  const own = offer.levels[state.choice ?? (offer.standard && state.seen ? -1 : 0)];
  const level = own ? OWN + offer.levels.indexOf(own) : `${last.level}`;
  const levels = [
    ...offer.levels.map(({ name, about }, at) => [OWN + at, name, about]),
    ...(offer.standard ? ["1", "2", "3"] : []).map((n) => [n, n, words[`help.level.${n}`]]),
  ];
  const variants = Object.entries(setup.variants).map(([key, name]) => {
    return [key, name, words[`help.${key}`]];
  });
  const standard = make(
    "div",
    { class: "lines" },
    choices(parts.worded("legend", "option.variant"), "variant", variants, last.variant),
    tick(parts.worded("span", "web.practice"), "practice", last.practice),
    tick(parts.worded("span", "web.winnable"), "winnable", last.winnable),
  );
  const seed = make("input", { name: "seed", maxlength: 256, autocomplete: "off" });
  seed.placeholder = words["option.any_seed"];
  const [daily, deal] = [parts.button("daily"), parts.button("deal", "button.deal")];
  const aboutSeed = parts.worded("p", "web.daily_seed");
  const changesAt = state.day_ends && dated(state.day_ends).slice(-5);
  const form = make(
    "form",
    { class: "lines" },
    choices(parts.worded("legend", "option.level"), "level", levels, level),
    offer.standard && standard,
    offer.ranked !== true &&
      make("label", { class: "seed" }, parts.worded("b", "option.seed"), seed),
    aboutSeed,
    offer.ranked && parts.worded("p", "web.daily_ranked"),
    changesAt && make("p", {}, words["web.daily_changes"].replace("{time}", changesAt)),
  );
  const value = (name: string) => `${new FormData(form).get(name) ?? ""}`.trim();
  const follow = () => {
    standard.hidden = value("level").startsWith(OWN);
    daily.disabled = Boolean(value("seed"));
    aboutSeed.hidden = !daily.disabled;
  };
  follow();
  form.addEventListener("input", follow);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialogs.close("deal");
  });
  deal.classList.add("main");

  const choice = await dialogs.ask("button.new_game", [warning, form], daily, deal);
  if (!choice) return undefined;
  const message = { type: "deal", seed: value("seed") || null, daily: choice === "daily" };
  if (standard.hidden) return { ...message, choice: Number(value("level").slice(OWN.length)) };
  const options: Options = {
    level: Number(value("level")),
    variant: value("variant"),
    practice: Boolean(value("practice")),
    winnable: Boolean(value("winnable")),
  };
  // Options that are the current game's keep its rules, unless the host's level was turned down.
  return { ...message, options, standard: Boolean(own) };
}

function choices(legend: Child, name: string, rows: string[][], chosen: string): HTMLElement {
  const labels = rows.map(([value, title, about]) => {
    const radio = make("input", { type: "radio", name, value, checked: value === chosen });
    return make("label", {}, radio, make("span", {}, make("b", {}, title), " ", about));
  });
  return make("fieldset", {}, legend, ...labels);
}

function tick(label: Child, name: string, checked: boolean): HTMLElement {
  return make("label", {}, make("input", { type: "checkbox", name, checked }), label);
}
