// Fingers while a tool is in use: one makes a stroke, and two look around.

import type { Pair } from "../../protocol.ts";
import { type Controls, pointIn } from "./controls.ts";

export const longestTapPixels = 10;

/** A finger has less room than a mouse, so it turns further. */
export const lookGain = 2.2;

/** A finger that rests presses only after this time, in which a second may join it. */
const pressMilliseconds = 200;

export class ToolFingers {
  private readonly fingers = new Map<number, Pair>();
  /** A finger hovers while a stroke waits for its next click, and clicks when it is lifted. */
  private use: "undecided" | "pressing" | "hovering" | "looking" = "looking";
  private start: Pair = [0, 0];
  private timer: number | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
  ) {
    canvas.addEventListener("pointerdown", this.touch.bind(this));
    canvas.addEventListener("pointermove", this.move.bind(this));
    canvas.addEventListener("pointerup", this.lift.bind(this));
    canvas.addEventListener("pointercancel", this.lift.bind(this));
    addEventListener("blur", this.giveUp.bind(this));
  }

  private touch(event: PointerEvent): void {
    if (event.pointerType === "mouse" || !this.controls.makesStrokes) {
      return;
    }
    this.canvas.focus();
    this.fingers.set(event.pointerId, [event.clientX, event.clientY]);
    document.body.classList.add("stroking");
    if (this.fingers.size > 1) {
      this.giveUp();
      return;
    }
    this.use = this.controls.isStrokeWaiting ? "hovering" : "undecided";
    this.start = [event.clientX, event.clientY];
    this.timer = window.setTimeout(this.press.bind(this), pressMilliseconds);
  }

  /** The stroke begins where the finger went down. */
  private press(): void {
    if (this.use === "undecided") {
      this.use = "pressing";
      this.controls.pointAt(pointIn(this.canvas, { clientX: this.start[0], clientY: this.start[1] }));
      this.controls.actAtPointer("pressTool");
    }
  }

  private move(event: PointerEvent): void {
    const last = this.fingers.get(event.pointerId);
    if (!last) {
      return;
    }
    const { clientX: x, clientY: y } = event;
    this.fingers.set(event.pointerId, [x, y]);
    if (this.use === "looking") {
      const gain = lookGain / this.fingers.size;
      this.controls.drag(gain * (x - last[0]), gain * (y - last[1]));
    } else if (this.use === "pressing" || Math.hypot(x - this.start[0], y - this.start[1]) > longestTapPixels) {
      this.press();
      this.controls.pointAt(pointIn(this.canvas, event));
    }
  }

  private lift(event: PointerEvent): void {
    if (!this.fingers.delete(event.pointerId)) {
      return;
    }
    if (event.type === "pointerup" && this.use !== "looking") {
      this.controls.pointAt(pointIn(this.canvas, event));
      if (this.use !== "pressing") {
        this.controls.actAtPointer("pressTool");
      }
      this.controls.actAtPointer("releaseTool");
      this.use = "looking";
    }
    this.giveUp();
    document.body.classList.toggle("stroking", this.fingers.size > 0);
  }

  /** Only a stroke that is being dragged is lost, so that one can look around between the clicks of another. */
  private giveUp(): void {
    clearTimeout(this.timer);
    if (this.use === "pressing") {
      this.controls.giveUpStroke();
    }
    this.use = "looking";
    this.controls.pointAt(null);
  }
}
