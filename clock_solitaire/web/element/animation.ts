// The new board is already drawn, so these only show how it came about.

import { drawing, make } from "./dom.ts";
import type { Parts } from "./parts.ts";
import { lastMove, type Reply } from "./protocol.ts";

type Drawn = SVGGraphicsElement;

const TURN = { duration: 900, easing: "ease-in-out" };
const BACK = '<rect class="back" width="70" height="98" rx="7"></rect>';

/** `held` is the card that was in hand, wherever it was dropped. */
export function animate(parts: Parts, reply: Reply, held: Drawn | null): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || !parts.get("board").offsetWidth) {
    return;
  }
  const pile = (at: number) => parts.drawn(`[data-position="${at}"]`) as Drawn;
  const [hand, put] = [parts.drawn("[data-hand]"), lastMove(reply, "placed")];
  const taken = lastMove(reply, "revealed", "chosen");
  if (put && held && hand && !reply.turned) {
    held.removeAttribute("data-hand");
    hand.after(held);
    const translate = [held.style.translate || "0", offset(held, pile(put.position))];
    const timing = { duration: 150, easing: "ease-in" };
    held.animate({ translate, scale: [1, 0.88] }, timing).onfinish = () => held.remove();
  }
  if (reply.events?.some((event) => event.type === "dealt")) deal(pile, hand);
  if (reply.turned) turnDial(parts, reply.turned);
  else if (taken && hand) turnOver(hand, pile(taken.position), put ? 40 : 0);
  const tried = lastMove(reply, "placed", "misplaced");
  if (tried?.points) raise(parts, tried.points, parts.piles[tried.position]);
  if (lastMove(reply, "misplaced")) {
    hand?.animate({ translate: ["0", "-8px", "8px", "-5px", "0"] }, 300);
  }
  if (reply.events?.some((event) => event.type === "won")) {
    celebrate(parts, pile, reply.view?.over ? 3 : 1);
  }
}

export function endAnimations(parts: Parts): void {
  for (const animation of parts.root.getAnimations()) animation.finish();
}

/** Put the piles in their places at once, so that a pointer aims at the right one. */
export function endDeal(parts: Parts): void {
  for (const each of parts.root.getAnimations()) if (each.id === "deal") each.finish();
}

/** The piles go out from the centre, round the hours, and then the first card shows. */
function deal(pile: (at: number) => Drawn, hand: Drawn | null): void {
  const timing = { id: "deal", duration: 200, easing: "ease-out", fill: "backwards" } as const;
  for (let at = 1; at <= 12; at++) {
    const translate = [offset(pile(at), pile(0)), "0"];
    pile(at).animate({ translate }, { ...timing, delay: 22 * at });
  }
  hand?.animate({ opacity: [0, 1] }, { ...timing, delay: 200 });
}

function raise(parts: Parts, points: number, { style: pile }: HTMLElement): void {
  const kind = points < 0 ? "points lost" : "points";
  const label = make(
    "b",
    { class: kind, "aria-hidden": "true" },
    points > 0 ? `+${points}` : `${points}`,
  );
  Object.assign(label.style, { left: pile.left, top: pile.top, width: pile.width });
  parts.get("board").append(label);
  const frames = { translate: ["0 4cqw", "0 -4cqw"], opacity: [1, 1, 0] };
  label.animate(frames, { duration: 800, easing: "ease-out" }).onfinish = () => label.remove();
}

/** A wave runs round the dial, and the suits fly out from the middle, in so many bursts. */
function celebrate(parts: Parts, pile: (at: number) => Drawn, bursts: number): void {
  const cheer = parts.get("cheer");
  cheer.animate({ scale: [0.3, 1.15, 1], opacity: [0, 1, 1] }, { duration: 500, easing: "ease" });
  for (let at = 1; at <= 12; at++) {
    pile(at).animate({ scale: [1, 1.25, 1] }, { duration: 450, delay: 70 * at });
  }
  for (let at = 0; at < 36 * bursts; at++) {
    const spark = make("i", { class: "spark", "aria-hidden": "true" }, `${"♠♥♣♦"[at % 4]}\ufe0e`);
    const [angle, far] = [(at * Math.PI) / 18, 32 + 6 * (at % 3)];
    const translate = ["0 0", `${far * Math.sin(angle)}cqw ${far * Math.cos(angle)}cqw`];
    const delay = 90 * (at % 3) + 700 * Math.floor(at / 36);
    const timing = { duration: 1500, delay, easing: "ease-out" };
    cheer.before(spark);
    spark.animate({ translate, opacity: [1, 1, 0] }, timing).onfinish = () => spark.remove();
  }
}

/** A card lifts off its pile and shows its face at once. Then it swings into the hand and settles. */
function turnOver(hand: Drawn, pile: Drawn, delay: number): void {
  const from = offset(hand, pile);
  const frames = [
    { translate: from, scale: "0.88", rotate: "0deg", easing: "ease-in" },
    { translate: from, scale: "0.04 1.05", rotate: "-6deg", easing: "ease-out", offset: 0.2 },
    { translate: "0 -5px", scale: "1.1", rotate: "3deg", easing: "ease-in-out", offset: 0.65 },
    { translate: "0", scale: "1", rotate: "0deg" },
  ];
  hand.animate(frames, { duration: 340, delay, fill: "backwards" });
  const card = hand.firstElementChild as Drawn;
  card.append(drawing(BACK));
  const back = card.lastElementChild as Drawn;
  back.animate({ opacity: [1, 1] }, delay + 0.2 * 340).onfinish = () => back.remove();
}

/** The face turns to where it is now. The piles and the marks go round with it, upright. */
function turnDial(parts: Parts, steps: number): void {
  const dial = parts.drawn("[data-dial]") as Drawn;
  dial.animate({ rotate: [`${-30 * steps}deg`, "0deg"] }, TURN);
  const centre = parts.drawn('[data-position="0"]') as Drawn;
  for (const kind of ["position", "label"]) {
    const at = (hour: number) => parts.drawn(`[data-${kind}="${((hour + 23) % 12) + 1}"]`) as Drawn;
    for (let hour = 1; hour <= 12; hour++) swing(at(hour), at(hour - (steps % 12)), centre, steps);
  }
}

/** Bring a thing round the centre from where `start` is, which may be nearer or further out. */
function swing(thing: Drawn, start: Drawn, centre: Drawn, steps: number): void {
  const [x, y] = between(centre, thing);
  const at = (angle: number, far: number) =>
    `translate(${-x}px, ${-y}px) rotate(${angle}deg) ` +
    `translate(${far * x}px, ${far * y}px) rotate(${-angle}deg)`;
  const far = Math.hypot(...between(centre, start)) / Math.hypot(x, y);
  thing.animate({ transform: [at(-30 * steps, far), at(0, 1)] }, TURN);
}

/** From the middle of one thing to the middle of another. */
function between(from: Drawn, to: Drawn): [number, number] {
  const [a, b] = [from.getBBox(), to.getBBox()];
  return [b.x - a.x + (b.width - a.width) / 2, b.y - a.y + (b.height - a.height) / 2];
}

/** The same, as two CSS lengths. */
function offset(from: Drawn, to: Drawn): string {
  const [x, y] = between(from, to);
  return `${x}px ${y}px`;
}
