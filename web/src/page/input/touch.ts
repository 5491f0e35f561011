// Fingers: drag to look, tap to place, hold to break, pinch in the relief and in photo mode; and the stick and the buttons.

import type { Pair } from "../../protocol.ts";
import { byId } from "../dom.ts";
import { type Controls, pointIn } from "./controls.ts";
import { longestTapPixels, lookGain } from "./tool_fingers.ts";

const holdMilliseconds = 400;
const repeatMilliseconds = 300;
const doubleTapMilliseconds = 350;

/** The relief's zoom for spreading two fingers to e times their distance. */
const notchesPerSpread = 6;

interface Finger {
  at: Pair;
  point: Pair;
  downAt: number;
  moved: number;
  /** False once it has moved, been held or been one of two. */
  isTap: boolean;
  timer: number;
}

export class Fingers {
  private readonly fingers = new Map<number, Finger>();
  private lastTapAt = -Infinity;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
  ) {
    canvas.addEventListener("pointerdown", this.press.bind(this));
    canvas.addEventListener("pointermove", this.move.bind(this));
    canvas.addEventListener("pointerup", this.release.bind(this));
    canvas.addEventListener("pointercancel", this.release.bind(this));
  }

  private press(event: PointerEvent): void {
    if (event.pointerType === "mouse" || this.controls.makesStrokes) {
      return;
    }
    this.canvas.focus();
    const finger: Finger = {
      at: [event.clientX, event.clientY],
      point: pointIn(this.canvas, event),
      downAt: event.timeStamp,
      moved: 0,
      isTap: true,
      timer: 0,
    };
    this.fingers.set(event.pointerId, finger);
    if (this.fingers.size > 1) {
      this.fingers.forEach(stopActing);
    } else if (!this.controls.isViewing) {
      this.breakAfter(holdMilliseconds, finger);
    }
  }

  private breakAfter(milliseconds: number, finger: Finger): void {
    finger.timer = window.setTimeout(() => {
      finger.isTap = false;
      this.controls.act({ kind: "break", point: finger.point });
      this.breakAfter(repeatMilliseconds, finger);
    }, milliseconds);
  }

  private move(event: PointerEvent): void {
    const finger = this.fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    const spread = this.spread();
    const [right, down] = [event.clientX - finger.at[0], event.clientY - finger.at[1]];
    finger.at = [event.clientX, event.clientY];
    finger.moved += Math.hypot(right, down);
    if (finger.moved <= longestTapPixels && this.fingers.size === 1) {
      return;
    }
    stopActing(finger);
    if (this.fingers.size === 1) {
      const gain = this.controls.isRelief ? 1 : lookGain;
      this.controls.drag(gain * right, gain * down);
    } else if (this.controls.isViewing && spread > 0 && this.spread() > 0) {
      this.controls.zoom(notchesPerSpread * Math.log(this.spread() / spread));
    }
  }

  /** The distance between the first two fingers. */
  private spread(): number {
    const [first, second] = this.fingers.values();
    return first && second ? Math.hypot(first.at[0] - second.at[0], first.at[1] - second.at[1]) : 0;
  }

  private release(event: PointerEvent): void {
    const finger = this.fingers.get(event.pointerId);
    const isTap = finger?.isTap && event.type === "pointerup";
    if (!finger) {
      return;
    }
    stopActing(finger);
    document.body.classList.add(this.controls.isRelief ? "orbited" : "played");
    this.fingers.delete(event.pointerId);
    if (isTap && !this.controls.isRelief) {
      this.controls.act({ kind: "place", point: finger.point });
    } else if (isTap && finger.downAt - this.lastTapAt < doubleTapMilliseconds) {
      this.controls.travelTo(finger.point);
    }
    this.lastTapAt = isTap ? event.timeStamp : -Infinity;
  }
}

function stopActing(finger: Finger): void {
  finger.isTap = false;
  clearTimeout(finger.timer);
}

/** Calls `follow` with each event of a finger that went down on an element, and with null when it leaves. */
function track(element: HTMLElement, follow: (event: PointerEvent | null) => void): void {
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) {
      follow(event);
    }
  });
  element.addEventListener("lostpointercapture", () => {
    follow(null);
  });
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

/** Pushing the stick well past its rim sprints. */
function setUpStick(controls: Controls): void {
  const stick = byId("stick", HTMLElement);
  const knob = byId("knob", HTMLElement);
  track(stick, (event) => {
    const [x, y] = event ? pointIn(stick, event) : [0.5, 0.5];
    const push = 2.5 * Math.hypot(x - 0.5, y - 0.5);
    const scale = 2.5 / Math.max(push, 1);
    const walk: Pair = [scale * (x - 0.5), scale * (0.5 - y)];
    knob.style.translate = `${String(70 * walk[0])}% ${String(-70 * walk[1])}%`;
    controls.hold("stick", { walk, sprint: push > 1.6 });
  });
}

export function setUpTouchControls(controls: Controls): void {
  setUpStick(controls);
  const held = { rise: false, sink: false };
  for (const name of ["rise", "sink"] as const) {
    track(byId(name, HTMLButtonElement), (event) => {
      held[name] = event !== null;
      controls.hold("buttons", { ...held });
    });
  }
  // The controls follow whatever was last used on the world, since a tablet may have a mouse too.
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  byId("view", HTMLCanvasElement).addEventListener("pointerdown", ({ pointerType }) => {
    document.body.classList.toggle("touch", pointerType !== "mouse");
  });
}
