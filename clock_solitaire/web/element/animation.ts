// The new board is already drawn, so these only show how it came about.

import type { Parts } from "./parts.ts";
import type { GameEvent } from "./protocol.ts";

type Drawn = SVGGraphicsElement;

/** `held` is the card that was in hand. */
export function animate(parts: Parts, events: GameEvent[], held: Drawn | null): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const last = (type: string) => events.findLast((event) => event.type === type);
  const pile = (at?: number) => parts.drawn(`[data-position="${at}"]`) as Drawn;
  const [hand, put, turn] = [parts.drawn("[data-hand]"), last("placed"), last("rotated")];
  const taken = last("revealed") ?? last("chosen");
  if (put && held && hand) {
    held.removeAttribute("data-hand");
    hand.after(held);
    const glide = held.animate({ translate: ["0", offset(held, pile(put.position))] }, 140);
    glide.onfinish = () => held.remove();
  }
  if (turn?.steps) {
    for (const each of parts.root.querySelectorAll<Drawn>("[data-position], [data-label]")) {
      swing(each, pile(0), turn.steps);
    }
  } else if (taken && hand) {
    const translate = [offset(hand, pile(taken.position)), "0"];
    hand.animate({ translate }, { duration: 140, delay: put ? 100 : 0, fill: "backwards" });
  }
  if (last("misplaced")) hand?.animate({ translate: ["0", "-8px", "8px", "-5px", "0"] }, 300);
}

export function endAnimations(parts: Parts): void {
  for (const animation of parts.root.getAnimations()) animation.finish();
}

/** Bring a thing round the centre to where it is now, keeping it upright. */
function swing(thing: Drawn, centre: Drawn, steps: number): void {
  const [out, back] = [offset(thing, centre, ","), offset(centre, thing, ",")];
  const at = (angle: number) =>
    `translate(${out}) rotate(${angle}deg) translate(${back}) rotate(${-angle}deg)`;
  thing.animate({ transform: [at(-30 * steps), at(0)] }, { duration: 900, easing: "ease-in-out" });
}

/** From the middle of one thing to the middle of another, as two CSS lengths. */
function offset(from: Drawn, to: Drawn, separator = " "): string {
  const [a, b] = [from.getBBox(), to.getBBox()];
  const steps = [b.x - a.x + (b.width - a.width) / 2, b.y - a.y + (b.height - a.height) / 2];
  return steps.map((step) => `${step}px`).join(separator);
}
