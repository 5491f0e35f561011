// The mouse while the tool bar or the Export dialog is open: the left button uses the tool, and dragging with another looks around.

import { type Controls, pointIn } from "./controls.ts";

export const longestClickPixels = 4;

export class ToolMouse {
  private isPressed = false;
  /** How far the mouse has moved since the middle or the right button went down; undefined while neither is. */
  private dragged: number | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
  ) {
    for (const name of ["pointerdown", "pointermove", "pointerup"] as const) {
      canvas.addEventListener(name, this.follow.bind(this));
    }
    for (const name of ["pointerleave", "pointercancel"] as const) {
      canvas.addEventListener(name, ({ pointerType }) => {
        if (pointerType === "mouse") {
          this.leave();
        }
      });
    }
    addEventListener("blur", this.leave.bind(this));
  }

  /** Returns whether a button is held to look around. With the wheel turned, its release is no click. */
  takeWheel(): boolean {
    if (this.dragged !== undefined) {
      this.dragged = Infinity;
    }
    return this.dragged !== undefined;
  }

  /** A button that changes while another is down comes as a move, which names it. */
  private follow(event: PointerEvent): void {
    if (event.pointerType !== "mouse") {
      return;
    }
    if (!this.controls.pointsFreely) {
      this.leave();
      return;
    }
    if (event.type === "pointerdown") {
      this.canvas.focus();
      this.canvas.setPointerCapture(event.pointerId);
    }
    this.controls.pointAt(pointIn(this.canvas, event));
    if (event.button === 0) {
      this.setPressed((event.buttons & 1) !== 0);
    } else if (event.button === 1 || event.button === 2) {
      this.setLooking(event);
    } else if (this.dragged !== undefined) {
      this.dragged += Math.hypot(event.movementX, event.movementY);
      this.controls.drag(event.movementX, event.movementY);
    }
  }

  private setPressed(isPressed: boolean): void {
    if (isPressed !== this.isPressed) {
      this.controls.actAtPointer(isPressed ? "pressTool" : "releaseTool");
    }
    this.isPressed = isPressed;
  }

  private setLooking({ button, buttons }: PointerEvent): void {
    const isDown = (buttons & (button === 1 ? 4 : 2)) !== 0;
    if (!isDown && this.dragged !== undefined && this.dragged <= longestClickPixels) {
      this.controls.actAtPointer(button === 1 ? "pick" : "place");
    }
    this.dragged = isDown ? 0 : undefined;
  }

  private leave(): void {
    if (this.isPressed) {
      this.controls.giveUpStroke();
    }
    this.isPressed = false;
    this.dragged = undefined;
    this.controls.pointAt(null);
  }
}
