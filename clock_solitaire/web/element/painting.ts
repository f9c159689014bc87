// Showing a reply: the drawing, the words and the buttons.

import { animate } from "./animation.ts";
import { drawing, fill, make } from "./dom.ts";
import { labelOf, type Parts } from "./parts.ts";
import { allows, lastMove, type Reply, type Setup } from "./protocol.ts";

export function setUp(parts: Parts, { words, theme, piles, hand }: Setup): void {
  parts.words = words;
  for (const [name, colour] of Object.entries(theme)) {
    parts.get("root").style.setProperty(`--${name}`, `var(--clock-${name}, ${colour})`);
  }
  for (const each of parts.root.querySelectorAll<HTMLElement>("[data-words]")) {
    each.textContent = words[String(each.dataset.words)];
  }
  parts.get("board").setAttribute("aria-label", words["label.board"]);
  parts.get("mute").setAttribute("aria-label", words["option.mute"]);
  for (const [at, box] of piles.entries()) place(parts.piles[at], box);
  place(parts.get("hand"), hand);
  parts.get("bar").hidden = false;
}

export function paint(parts: Parts, reply: Reply): void {
  const { view, ending } = reply;
  const held = parts.drawn("[data-hand]");
  parts.get("drawing").replaceChildren(drawing(reply.svg));
  parts.get("paused").hidden = !reply.paused;
  parts.get("piles").hidden = !view;
  parts.get("board").classList.toggle("drill", Boolean(reply.drill));
  parts.get("hand").hidden = !view?.card || Boolean(ending);
  parts.get("cheer").hidden = !ending?.cheer;
  parts.get("cheer").classList.toggle("last", Boolean(view?.over));
  fill(parts.get("cheer"), make("b", {}, ending?.cheer));
  parts.get("new").textContent = reply.whats_new ?? "";
  parts.get("lesson").textContent = ending?.note ?? reply.lesson ?? "";
  const offers = (["share", "winnable"] as const).filter((name) => ending?.[name]);
  const harder = ending?.next_level && parts.button("next_level");
  if (harder) {
    harder.classList.add("main");
    harder.removeAttribute("data-words"); // Its words depend on the level.
    harder.textContent = `${ending?.next_level?.words}`;
  }
  fill(parts.get("offers"), harder, ...offers.map((name) => parts.button(name)));
  showCardTime(parts, reply, 0);
  parts.piles.forEach((pile, position) => {
    pile.setAttribute("aria-label", reply.piles?.[position] ?? "");
    if (reply.guide === position) pile.dataset.guide = `${position || "♚"}`;
    else delete pile.dataset.guide;
    pile.setAttribute("aria-disabled", `${!allows(reply, "pick")}`);
  });
  // This cue stays until the next move, so a turn is plain even without motion.
  parts.get("turned").hidden = !reply.turned || view?.phase !== "place";
  parts.get("ending").hidden = !ending;
  parts.get("place").textContent = "";
  const figures = Object.entries(ending?.figures ?? {}).map(([name, value]) =>
    make("p", { "data-ending": name }, parts.worded("small", `label.${name}`), `${value}`),
  );
  const gain = (ending?.gain ?? []).map((line) => make("p", { class: "gain" }, line));
  const title = ending && make("h2", {}, ending.title);
  fill(parts.get("ending"), title, ...(gain.length ? gain : figures));
  animate(parts, reply, held);
}

export function tell(parts: Parts, reply: Reply, refusal?: string): void {
  const wrong = lastMove(reply, "misplaced");
  const news = [reply.news, reply.put_aside && parts.words.put_aside].filter(Boolean).join(" ");
  parts.get("prompt").textContent =
    reply.view?.phase === "won" && !reply.view.over ? "" : (reply.prompt ?? "");
  parts.get("news").textContent = refusal ?? news;
  parts.get("news").classList.toggle("bad", Boolean(refusal ?? wrong));
  parts.get("spoken").textContent = refusal ?? reply.spoken ?? parts.words["label.paused"];
  parts.piles.forEach((pile, position) => {
    pile.classList.toggle("hint", reply.hint === position && !refusal);
    pile.classList.toggle("wrong", wrong?.position === position && !refusal);
  });
}

export function showStatus(parts: Parts, state: Reply): void {
  const { words } = parts;
  const marks = [state.ranked && words["label.ranked"], state.assisted && words["label.helped"]];
  parts.get("rules").textContent = [state.daily, state.rules, ...marks].filter(Boolean).join(" · ");
  const [isLost, why] = [state.view?.phase === "lost", allows(state, "why")];
  const shown = { undo: !isLost, why, hint: !state.ending, review: Boolean(state.ending) };
  for (const [action, yes] of Object.entries(shown)) {
    const button = parts.get("bar").querySelector(`[data-action=${action}]`) as HTMLElement;
    button.hidden = !yes || (Boolean(state.ranked) && ["undo", "hint"].includes(action));
    button.setAttribute("aria-disabled", `${!allows(state, action)}`);
  }
  const [action, main] = [mainAction(state), parts.get("main")];
  main.hidden = !action;
  main.dataset.action = action;
  main.setAttribute("part", `button ${action}`);
  main.textContent = words[action === "restart" ? "button.again" : labelOf(action)] ?? "";
  main.classList.toggle("main", action !== "pause" && !state.ending?.next_level);
}

/** Run the drawn clock on, by so many milliseconds from the reply's. */
export function showTime(parts: Parts, reply: Reply, since: number): void {
  if (!reply.view) return;
  const { time_left_us: limit, elapsed_us: elapsed } = reply.view;
  const left = limit === null ? null : Math.max(limit / 1000 - since, 0);
  const isNearlyOut = left !== null && left > 0 && left < 10_000;
  const text = isNearlyOut ? (left / 1000).toFixed(1) : clockTime(left ?? elapsed / 1000 + since);
  const figure = parts.drawn('[data-figure^="time"]');
  // Even the same text would have the browser lay out and paint the drawing again.
  if (figure && figure.textContent !== text) figure.replaceChildren(text);
  showCardTime(parts, reply, since);
}

/** A bar under the card in hand, where the player is looking, shrinks as its time runs out. */
function showCardTime(parts: Parts, { view, card_time_us: whole }: Reply, since: number): void {
  const fuse = parts.get("fuse");
  fuse.hidden = !whole || view?.phase !== "place";
  const left = (view?.time_left_us ?? 0) - 1000 * since;
  if (whole) fuse.style.scale = `${Math.max(left / whole, 0)} 1`;
}

function clockTime(milliseconds: number): string {
  const total = Math.floor(milliseconds / 1000);
  const units = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const texts = units.slice(units[0] ? 0 : 1).map((unit, at) => `${unit}`.padStart(at && 2, "0"));
  return texts.join(":");
}

function mainAction(state: Reply): string {
  if (!state.seen) return allows(state, "deal") ? "new_game" : "";
  if (state.ending?.way_back) return "way_back";
  const choices = state.ending ? ["next_round", "deal", "restart"] : ["resume", "pause"];
  return choices.find((action) => allows(state, action)) ?? "";
}

function place(target: HTMLElement, box: number[]): void {
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign(target.style, { left, top, width, height });
}
