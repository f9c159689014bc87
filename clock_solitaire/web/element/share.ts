// Sharing the result of the day's deal.

import type { Parts } from "./parts.ts";

/** Use the browser's own sharing, or else the clipboard. If both are refused, show the text. */
export async function share(parts: Parts, text: string): Promise<void> {
  try {
    await navigator.share({ text });
    return;
  } catch (error) {
    if ((error as Error).name === "AbortError") return; // The player thought better of it.
  }
  let said = parts.words["web.copied"];
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    said = text;
  }
  parts.get("place").textContent = parts.get("spoken").textContent = said;
}
