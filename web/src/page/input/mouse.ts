// The mouse. A click locks the pointer. Where the browser refuses that, dragging looks, and a click acts where it points.

import type { GameEvent } from "../../protocol.ts";
import { notify } from "../messages.ts";
import { type Controls, pointIn } from "./controls.ts";
import { longestClickPixels, ToolMouse } from "./tool_mouse.ts";

const buttonActions: GameEvent["kind"][] = ["break", "pick", "place"];
const repeatMilliseconds = 250;
const pixelsPerNotch = 100;

export class Mouse {
  private lock: "untried" | "granted" | "refused" = "untried";
  /** How far the mouse has moved since a button went down; undefined while none is. */
  private dragged: number | undefined;
  private repeater: number | undefined;
  private scrolled = 0;
  private readonly forTools: ToolMouse;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
  ) {
    this.forTools = new ToolMouse(canvas, controls);
    const listen = (name: "pointerdown" | "pointermove" | "pointerup", action: (event: PointerEvent) => void): void => {
      canvas.addEventListener(name, (event) => {
        if (event.pointerType === "mouse" && !controls.pointsFreely) {
          action(event);
        }
      });
    };
    listen("pointerdown", this.press.bind(this));
    listen("pointermove", this.move.bind(this));
    listen("pointerup", this.release.bind(this));
    // Pointer events tell only of the first button that goes down, and of the last that comes up.
    canvas.addEventListener("mousedown", this.pressLocked.bind(this));
    canvas.addEventListener("mouseup", () => {
      clearInterval(this.repeater);
    });
    canvas.addEventListener("wheel", this.scroll.bind(this), { passive: false });
    canvas.addEventListener("dblclick", (event) => {
      if (controls.isRelief) {
        controls.travelTo(pointIn(canvas, event));
      }
    });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    document.addEventListener("pointerlockchange", this.followLock.bind(this));
    document.addEventListener("pointerlockerror", this.takeRefusal.bind(this));
  }

  /** Gives the pointer back, for a panel. */
  unlock(): void {
    this.dragged = undefined;
    if (this.isLocked) {
      document.exitPointerLock();
    }
  }

  private get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  private press(event: PointerEvent): void {
    this.canvas.focus();
    if (!this.isLocked) {
      this.dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    }
  }

  private pressLocked({ button }: MouseEvent): void {
    const kind = buttonActions[button];
    if (this.isLocked && kind) {
      this.controls.act({ kind });
      clearInterval(this.repeater);
      this.repeater = window.setInterval(() => {
        this.controls.act({ kind });
      }, repeatMilliseconds);
    }
  }

  private move({ movementX, movementY }: PointerEvent): void {
    if (this.dragged !== undefined) {
      this.dragged += Math.hypot(movementX, movementY);
    }
    if (this.isLocked || this.dragged !== undefined) {
      this.controls.drag(movementX, movementY);
    }
  }

  private release(event: PointerEvent): void {
    const isClick = this.dragged !== undefined && this.dragged <= longestClickPixels;
    const kind = buttonActions[event.button];
    this.dragged = undefined;
    if (!isClick || !kind || this.controls.isViewing) {
      return;
    }
    if (this.lock === "refused") {
      this.controls.act({ kind, point: pointIn(this.canvas, event) });
    } else {
      void this.requestLock();
    }
  }

  private async requestLock(): Promise<void> {
    try {
      await this.canvas.requestPointerLock();
    } catch {
      this.takeRefusal();
    }
  }

  /** Browsers also refuse for a moment after Esc, so only a refusal of the first request is final. */
  private takeRefusal(): void {
    if (this.lock === "untried") {
      this.lock = "refused";
      document.body.classList.add("dragging");
      notify("Drag or use the arrow keys to look. Click to break, and right-click to place.", 8);
    }
  }

  private followLock(): void {
    this.lock = "granted";
    clearInterval(this.repeater);
    document.body.classList.toggle("locked", this.isLocked);
    this.controls.hold("mouse", { hasCrosshair: this.isLocked });
  }

  /** With Ctrl the wheel zooms the page. In a page that embeds this one, it scrolls that until the game is clicked. */
  private scroll(event: WheelEvent): void {
    if ((event.ctrlKey && !this.controls.isViewing) || !document.hasFocus()) {
      return;
    }
    event.preventDefault();
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0); // browsers turn the wheel sideways with Shift
    const notches = delta / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? pixelsPerNotch : 3);
    if (this.controls.isRelief || this.controls.isExporting || (this.controls.isPhoto && !event.altKey)) {
      this.controls.zoom(-notches);
      return;
    }
    this.scrolled += notches;
    const whole = Math.trunc(this.scrolled);
    this.scrolled -= whole;
    if (whole === 0) {
      return;
    }
    if (this.forTools.takeWheel() || event.altKey) {
      this.controls.act({ kind: "speed", amount: -whole });
    } else if (this.controls.hasToolBar) {
      this.controls.act({ kind: event.shiftKey ? "strengthenTool" : "resizeTool", amount: -whole });
    } else {
      this.controls.act({ kind: "scroll", amount: whole });
    }
  }
}
