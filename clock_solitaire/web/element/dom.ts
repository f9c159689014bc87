// Making elements. No markup is given to the browser to parse, so Trusted Types need no policy.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

const SVG = "http://www.w3.org/2000/svg";
const ESCAPES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" }));

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    made.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((each): each is Node | string => Boolean(each)));
}

/** Build one of the library's drawings, in which every element has an end tag. */
export function drawing(svg = ""): DocumentFragment {
  const whole = document.createDocumentFragment();
  let parent: ParentNode = whole;
  for (const [token, tag, attributes] of svg.matchAll(/<(\w+)([^>]*)>|<\/\w+>|[^<]+/g)) {
    if (tag) {
      const made = document.createElementNS(SVG, tag);
      for (const [, name, value] of attributes.matchAll(/([\w-]+)="([^"]*)"/g)) {
        made.setAttribute(name, unescaped(value));
      }
      // The usual card lies beneath, and a browser would cover it with a sign of breakage.
      if (tag === "image") made.addEventListener("error", () => made.remove());
      parent = parent.appendChild(made);
    } else if (token.startsWith("<")) parent = parent.parentNode ?? whole;
    else parent.append(unescaped(token));
  }
  return whole;
}

function unescaped(text: string): string {
  return text.replace(/&([#\w]+);/g, (whole, name) => ESCAPES.get(name) ?? whole);
}
