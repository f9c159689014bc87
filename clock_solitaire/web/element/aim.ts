// Which pile a point or a dropped card is on. A pile is where it is drawn, even as the dial turns.

import type { Parts } from "./parts.ts";

const REACH = 0.08; // How far beyond a pile still counts, as a share of its width.
const COVERED = 0.35; // How much of a pile a dropped card must cover.

export interface Aim {
  position: number;
  /** Other piles that may have been meant. One of them counts only if it is the right one. */
  also?: number[];
  /** The place on the screen, by the pile that rests there. A turning dial does not change it. */
  place?: number;
  isDrop?: boolean;
}

type Point = { clientX: number; clientY: number };

export function aimAt(parts: Parts, point: Point): Aim | null {
  // While the dial turns, a quick player aims where a pile will come to rest. So if neither
  // pile is right, that is the one to count as tried.
  const place = under(parts.piles.map(boxOf), point);
  const aim = oneOf([place, under(drawnBoxes(parts), point)]);
  return aim && { ...aim, place };
}

/**
 * The card is taken to be where the pointer has carried it, whatever is drawn at that instant.
 * `earlier` is where the piles were drawn a moment ago, if the player may have aimed by that.
 */
export function aimOfDrop(parts: Parts, from: Point, to: Point, earlier: DOMRect[]): Aim | null {
  const hand = boxOf(parts.get("hand"));
  const [x, y] = [hand.x + to.clientX - from.clientX, hand.y + to.clientY - from.clientY];
  const card = new DOMRect(x, y, hand.width, hand.height);
  // The card in hand lies next to the centre pile, and to put it back is no move.
  if (!hand.width || shareCovered(hand, card) > 0.5) return null;
  const layouts = [parts.piles.map(boxOf), drawnBoxes(parts), earlier];
  const aim = oneOf(layouts.flatMap((boxes) => [mostCovered(boxes, card), under(boxes, to)]));
  return aim && { ...aim, isDrop: true };
}

/**
 * Put the piles and their marks where a turn will leave them. A ranked game takes one pile for each
 * pick, so no point may lie on one pile as it is drawn and on another as it will come to rest.
 */
export function settlePiles(parts: Parts): void {
  const piles = "[data-position], [data-label]";
  for (const animation of parts.root.getAnimations()) {
    const { target } = animation.effect as KeyframeEffect;
    if (target?.matches(piles) && animation.id !== "deal") animation.finish();
  }
}

export function drawnBoxes(parts: Parts): DOMRect[] {
  return parts.piles.map((_, at) => boxOf(parts.drawn(`[data-position="${at}"]`)));
}

function oneOf(piles: number[]): Aim | null {
  const [position, ...also] = [...new Set(piles)].filter((each) => each >= 0);
  return position === undefined ? null : { position, also };
}

function mostCovered(boxes: DOMRect[], card: DOMRect): number {
  const shares = boxes.map((box) => shareCovered(box, card));
  const most = Math.max(...shares);
  return most >= COVERED ? shares.indexOf(most) : -1;
}

function shareCovered(box: DOMRect, card: DOMRect): number {
  const across = Math.min(box.right, card.right) - Math.max(box.left, card.left);
  const down = Math.min(box.bottom, card.bottom) - Math.max(box.top, card.top);
  return (Math.max(across, 0) * Math.max(down, 0)) / (box.width * box.height);
}

function boxOf(element: Element | null): DOMRect {
  return element?.getBoundingClientRect() ?? new DOMRect(-1, -1);
}

function under(boxes: DOMRect[], { clientX: x, clientY: y }: Point): number {
  return boxes.findIndex(({ left, right, top, bottom, width }) => {
    return Math.max(left - x, x - right, top - y, y - bottom) < REACH * width;
  });
}
