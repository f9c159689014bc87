// Showing a reply: the drawing, the words and the buttons.

import { animate } from "./animation.ts";
import { element, type Parts } from "./parts.ts";
import { inPlay, type Reply, type Setup, type View, type Words } from "./protocol.ts";

export function setUp(parts: Parts, { words, theme, piles, hand }: Setup, canDeal: boolean): void {
  for (const [name, colour] of Object.entries(theme)) {
    parts.get("root").style.setProperty(`--${name}`, colour);
  }
  for (const each of parts.root.querySelectorAll<HTMLElement>("[data-words]")) {
    each.textContent = words[String(each.dataset.words)];
  }
  parts.get("board").ariaLabel = words["label.board"];
  parts.piles = piles.map((box, position) => {
    const pile = element("button", "", { className: "pile", tabIndex: position === 12 ? 0 : -1 });
    pile.dataset.pile = String(position);
    place(pile, box);
    return pile;
  });
  parts.get("piles").replaceChildren(...parts.piles);
  place(parts.get("hand"), hand);
  parts.get("new").hidden = !canDeal;
  parts.get("main").parentElement?.removeAttribute("hidden");
}

export function paint(parts: Parts, reply: Reply): void {
  const { view, events = [] } = reply;
  const held = parts.drawn("[data-hand]");
  const hadFocus = parts.root.activeElement?.classList.contains("pile");
  parts.get("drawing").innerHTML = reply.svg ?? ""; // The library escapes all text in it.
  parts.get("rules").textContent = [reply.daily, reply.rules].filter(Boolean).join(" · ");
  parts.get("paused").hidden = !reply.paused;
  parts.get("piles").hidden = !view;
  parts.get("hand").hidden = view?.phase !== "place";
  if (hadFocus && !view) parts.get("main").focus({ preventScroll: true });
  parts.get("help-text").replaceChildren(...(reply.help ?? []).map((text) => element("p", text)));
  parts.piles.forEach((pile, position) => {
    pile.ariaLabel = reply.piles?.[position] ?? null;
    pile.ariaDisabled = String(!inPlay(reply));
  });
  // This cue stays until the next move, so a turn is plain even without motion.
  const turned = events.some((event) => event.type === "rotated");
  parts.get("turned").hidden = !turned || view?.phase !== "place";
  animate(parts, events, held);
}

export function tell(parts: Parts, reply: Reply, words: Words, refusal?: string): void {
  const wrong = reply.events?.find((event) => event.type === "misplaced");
  parts.get("prompt").textContent = reply.prompt ?? "";
  parts.get("news").textContent = refusal ?? reply.news ?? "";
  parts.get("news").classList.toggle("bad", Boolean(refusal ?? wrong));
  parts.get("spoken").textContent = refusal ?? reply.spoken ?? words["label.paused"];
  parts.piles.forEach((pile, position) => {
    pile.classList.toggle("hint", reply.hint === position);
    pile.classList.toggle("wrong", wrong?.position === position);
  });
  if (reply.hint !== undefined && !refusal) parts.focus(reply.hint);
}

export function setButtons(parts: Parts, state: Reply, words: Words, canDeal: boolean): void {
  const { view, paused, seen, can_undo, can_redo, daily } = state;
  let [action, label] = ["pause", "pause"];
  if (!seen) [action, label] = ["new", "new_game"];
  else if (paused) [action, label] = ["resume", "resume"];
  else if (view?.phase === "won") [action, label] = ["next_round", "next_round"];
  else if (view?.loss) [action, label] = [canDeal ? "deal" : "restart", "again"];
  parts.get("main").dataset.action = action;
  parts.get("main").textContent = words[`button.${label}`] ?? "";
  const playing = inPlay(state);
  const allowed = {
    hint: playing,
    give_up: playing,
    undo: view && can_undo,
    redo: view && can_redo,
  };
  for (const [id, yes] of Object.entries({ ...allowed, restart: seen, help: seen })) {
    parts.get(id).ariaDisabled = String(!yes);
  }
  parts.get("why").hidden = !view?.loss;
  parts.get("hint").hidden = Boolean(view?.loss);
  parts.get("seed").hidden = !(view?.loss && canDeal && !daily);
  parts.get("give_up").hidden = !parts.get("seed").hidden;
}

/** Run the drawn clock on, by so many milliseconds from the view's. */
export function showTime(parts: Parts, view: View, since: number): void {
  const left = view.time_left_us;
  const shown = left === null ? view.elapsed_us / 1000 + since : Math.max(left / 1000 - since, 0);
  const total = Math.floor(shown / 1000);
  const units = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const texts = units.slice(units[0] ? 0 : 1).map((unit, at) => `${unit}`.padStart(at && 2, "0"));
  parts.drawn('[data-figure^="time"]')?.replaceChildren(texts.join(":"));
}

function place(target: HTMLElement, box: number[]): void {
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign(target.style, { left, top, width, height });
}
