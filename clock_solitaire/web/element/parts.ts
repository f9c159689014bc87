// The elements in the shadow root.

import MARKUP from "./markup.html";
import STYLES from "./styles.css";

export class Parts {
  /** By position. */
  piles: HTMLButtonElement[] = [];

  constructor(readonly root: ShadowRoot) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = MARKUP;
  }

  get<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    return this.root.getElementById(id) as Kind;
  }

  drawn(selector: string): SVGGraphicsElement | null {
    return this.get("drawing").querySelector(selector);
  }

  focus(position: number): void {
    for (const [at, pile] of this.piles.entries()) pile.tabIndex = at === position ? 0 : -1;
    this.piles[position]?.focus({ preventScroll: true });
  }
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text: string,
  properties?: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}
