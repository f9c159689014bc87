// Sound and vibration. Each sound is a few notes made with Web Audio.

import type { GameEvent } from "./api.d.ts";

/** It starts so many seconds into the sound, and slides from one pitch to another as it fades. */
type Note = [start: number, seconds: number, fromHertz: number, toHertz: number, OscillatorType];

const SOUNDS: Record<string, Note[]> = {
  placed: [[0, 0.07, 420, 140, "triangle"]],
  misplaced: [
    [0, 0.12, 190, 170, "square"],
    [0.13, 0.2, 150, 120, "square"],
  ],
  rotated: [0.1, 0.18, 0.27, 0.38].map((start) => [start, 0.025, 1700, 1100, "triangle"]),
  won: [523, 659, 784, 1047].map((pitch, at) => [0.1 + 0.12 * at, 0.6, pitch, pitch, "sine"]),
  lost: [392, 330, 262].map((pitch, at) => [0.2 + 0.2 * at, 0.5, pitch, 0.97 * pitch, "sine"]),
};
const LOUDNESS: Record<string, number> = { square: 0.05, triangle: 0.25, sine: 0.15 };
const LONGEST = 1500; // Milliseconds.
const LATE = 250; // A sound that cannot start within so many is dropped.

export class Sound {
  private context: AudioContext | null = null;
  private isTouched = false;
  private rest = 0;

  constructor(
    board: EventTarget,
    private readonly isOn: () => boolean,
  ) {
    // Safari starts audio only while it is handling a gesture, and a reply comes later.
    for (const gesture of ["pointerup", "keydown"]) {
      board.addEventListener(gesture, () => this.wake(), { capture: true });
    }
    board.addEventListener("pointerdown", () => (this.isTouched = true), { capture: true });
  }

  async play(events: GameEvent[]): Promise<void> {
    const types = new Set<string>(events.map((event) => event.type));
    const context = this.isTouched && types.size > 0 && this.wake();
    if (!context) return;
    if (types.has("misplaced")) navigator.vibrate?.(80);
    // Until the browser allows sound, notes would pile up, and then all play at once.
    const asked = performance.now();
    if (context.state !== "running") await context.resume();
    if (performance.now() - asked > LATE) return;
    for (const type of types) {
      for (const note of SOUNDS[type] ?? []) sound(context, note);
    }
  }

  /** Running audio uses the processor even in silence, so it is soon stopped again. */
  private wake(): AudioContext | null {
    this.isTouched = true;
    if (!this.isOn()) return null;
    this.context ??= new AudioContext();
    const { context } = this;
    context.resume();
    clearTimeout(this.rest);
    this.rest = setTimeout(() => context.suspend(), LONGEST);
    return context;
  }
}

function sound(context: AudioContext, [start, seconds, from, to, type]: Note): void {
  const [begin, end] = [context.currentTime + start, context.currentTime + start + seconds];
  const [tone, volume] = [new OscillatorNode(context, { type }), new GainNode(context)];
  tone.frequency.setValueAtTime(from, begin).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(LOUDNESS[type], begin).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(begin);
  tone.stop(end);
}
