// Gathers what the page reports of the player into the input of each frame.

import { sumOfAxes } from "../axes.ts";
import type { GameEvent, Held, Impulse, Input, Pair } from "../protocol.ts";

const degreesPerPixel = 0.12;
const keyDegreesPerSecond = 100;
const keyNotchesPerSecond = 8;

export class FrameInput {
  private held: Held = {
    walk: [0, 0],
    look: [0, 0],
    zoom: 0,
    rise: false,
    sink: false,
    sprint: false,
    hasCrosshair: false,
    pointer: null,
    showsHistory: false,
    gesture: "none",
  };
  /** A tap that is over before the next frame still counts for it. */
  private hasRisen = false;
  private drag: Pair = [0, 0];
  private zoom = 0;
  private readonly events: GameEvent[] = [];

  hold(held: Held): void {
    this.held = held;
    this.hasRisen ||= held.rise;
  }

  add({ drag = [0, 0], zoom = 0, event }: Impulse): void {
    this.drag = [this.drag[0] + drag[0], this.drag[1] + drag[1]];
    this.zoom += zoom;
    if (event) {
      this.events.push(event);
    }
  }

  take(seconds: number): Input {
    const { look, ...held } = this.held;
    // The engine obeys Esc at the start of a frame, so it waits until a stroke that was begun before it is known.
    const escape = this.events.findIndex(({ kind }, index) => kind === "escape" && index > 0);
    const input: Input = {
      ...held,
      rise: this.hasRisen,
      turn: [
        this.drag[0] * degreesPerPixel + look[0] * keyDegreesPerSecond * seconds,
        -this.drag[1] * degreesPerPixel + look[1] * keyDegreesPerSecond * seconds,
      ],
      pan: sumOfAxes([held.walk, look]),
      drag: this.drag,
      zoom: this.zoom + held.zoom * keyNotchesPerSecond * seconds,
      events: this.events.splice(0, escape < 0 ? this.events.length : escape),
    };
    this.hasRisen = held.rise;
    this.drag = [0, 0];
    this.zoom = 0;
    return input;
  }
}
