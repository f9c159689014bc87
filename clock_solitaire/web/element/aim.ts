// Which pile a point or a dropped card is on. A pile is where it is drawn, even as the dial turns.

import type { Parts } from "./parts.ts";

const REACH = 0.08; // How far beyond a pile still counts, as a share of its width.
const COVERED = 0.35; // How much of a pile a dropped card must cover.

export interface Aim {
  position: number;
  /** Another pile that may have been meant. It counts only if it is the right one. */
  also?: number;
  /** The place on the screen, by the pile that rests there. A turning dial does not change it. */
  place?: number;
}

type Point = { clientX: number; clientY: number };

export function aimAt(parts: Parts, point: Point): Aim | null {
  // While the dial turns, a quick player aims where a pile will come to rest.
  const place = under(parts.piles.map(boxOf), point);
  const aim = either(under(drawnBoxes(parts), point), place);
  return aim && { ...aim, place };
}

export function aimOfDrop(parts: Parts, card: Element, pointer: Point): Aim | null {
  const [boxes, dropped] = [drawnBoxes(parts), boxOf(card)];
  const covered = (box: DOMRect) => {
    const across = Math.min(box.right, dropped.right) - Math.max(box.left, dropped.left);
    const down = Math.min(box.bottom, dropped.bottom) - Math.max(box.top, dropped.top);
    return (Math.max(across, 0) * Math.max(down, 0)) / (box.width * box.height);
  };
  // The card in hand lies next to the centre pile, and to put it back is no move.
  if (covered(boxOf(parts.get("hand"))) > 0.5) return null;
  const shares = boxes.map(covered);
  const most = Math.max(...shares);
  return either(most >= COVERED ? shares.indexOf(most) : -1, under(boxes, pointer));
}

function either(first: number, second: number): Aim | null {
  const [position, also] = [...new Set([first, second])].filter((each) => each >= 0);
  return position === undefined ? null : { position, also };
}

function boxOf(element: Element | null): DOMRect {
  return element?.getBoundingClientRect() ?? new DOMRect(-1, -1);
}

function drawnBoxes(parts: Parts): DOMRect[] {
  return parts.piles.map((_, at) => boxOf(parts.drawn(`[data-position="${at}"]`)));
}

function under(boxes: DOMRect[], { clientX: x, clientY: y }: Point): number {
  return boxes.findIndex(({ left, right, top, bottom, width }) => {
    return Math.max(left - x, x - right, top - y, y - bottom) < REACH * width;
  });
}
