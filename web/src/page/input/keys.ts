// The keyboard. Keys go by their places, as on the desktop, so they suit any layout.

import type { GameEvent, ModelStep, PhotoChange } from "../../protocol.ts";
import { isForInterface } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "./controls.ts";
import { nameOf } from "./key_names.ts";
import type { ToolKeys } from "./tool_keys.ts";

/** Ctrl does not sink, as it does on the desktop, because Ctrl+W would close the tab. */
const heldKeys = /^(Key[WASDC]|Space|Shift(Left|Right)|Arrow.*|Page(Up|Down)|Numpad(Add|Subtract))$/;

const eventKeys: Record<string, GameEvent["kind"]> = {
  KeyF: "fly",
  KeyM: "relief",
  F1: "photo",
  KeyR: "seed",
  KeyG: "season",
  KeyV: "firstCorner",
  KeyB: "secondCorner",
  KeyX: "clearSelection",
};

const modelKeys: Record<string, ModelStep> = {
  ArrowUp: "ahead",
  ArrowDown: "back",
  ArrowRight: "right",
  ArrowLeft: "left",
  PageUp: "up",
  PageDown: "down",
  KeyR: "turn",
  KeyM: "mirror",
  KeyO: "air",
  Enter: "confirm",
  Escape: "dismiss",
};

const photoKeys: Record<string, PhotoChange> = {
  KeyH: { verb: "panel" },
  Enter: { verb: "mark" },
  F2: { verb: "picture" },
};

const toolShortcuts: Record<string, GameEvent["kind"]> = { c: "copy", x: "cut", v: "paste" };

export class Keys {
  private readonly down = new Set<string>();
  private readonly recipeKeys = new Set<string>();

  /** `panels` has what the keys that open something do, by their codes. */
  constructor(
    private readonly engine: Engine,
    private readonly controls: Controls,
    private readonly toolKeys: ToolKeys,
    private readonly panels: Record<string, () => void>,
  ) {
    addEventListener("keydown", (event) => {
      if (!isForInterface(event) && !activatesButton(event) && this.press(event)) {
        event.preventDefault();
        this.report();
      }
    });
    addEventListener("keyup", ({ code }) => {
      if (this.down.delete(code) || this.recipeKeys.delete(code)) {
        this.report();
      }
    });
    for (const name of ["blur", "focusin"]) {
      addEventListener(name, (event) => {
        if (name === "blur" || isForInterface(event)) {
          this.releaseAll();
        }
      });
    }
  }

  /** Whether a key has a use that the tool bar must not take from it. */
  isTaken(code: string): boolean {
    const isOwn = heldKeys.test(code) || code in eventKeys || code in this.panels;
    return isOwn || /^(Digit[1-9]|(Numpad)?Enter|(Control|Alt|Meta)(Left|Right)|)$/.test(code);
  }

  /** Returns whether the key was the game's. */
  private press(event: KeyboardEvent): boolean {
    const { code, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return this.pressShortcut(event);
    }
    if (this.controls.isPhoto && !heldKeys.test(code)) {
      return this.pressPhotoKey(event);
    }
    if (this.controls.isExporting && !heldKeys.test(code)) {
      if (code === "Escape" && !repeat) {
        this.controls.act({ kind: "escape" });
      }
      return code === "Escape";
    }
    const step = !this.controls.isPhoto && this.engine.state.status?.isPlacing ? modelKeys[code] : undefined;
    // Tab moves the focus, unless the game has the pointer.
    const panel = code === "Tab" && !document.pointerLockElement ? undefined : this.panels[code];
    const kind = code === "Space" && this.controls.isRelief ? "rotate" : eventKeys[code];
    if (step) {
      this.engine.tell("steerModel", { step, blocks: event.shiftKey ? 8 : 1 });
    } else if (panel ?? kind) {
      if (!repeat) {
        panel?.();
        if (kind) {
          this.controls.act({ kind });
        }
      }
    } else if (heldKeys.test(code)) {
      this.down.add(code);
    } else if (/^Digit[1-9]$/.test(code)) {
      this.controls.act({ kind: "slot", amount: Number(code.at(-1)) - 1 });
    } else {
      return this.pressToolKey(event) || this.pressRecipeKey(event);
    }
    return true;
  }

  private pressPhotoKey({ code, repeat }: KeyboardEvent): boolean {
    const change = photoKeys[code];
    const leaves = code === "F1" || code === "Escape";
    if (change && !repeat) {
      this.engine.tell("usePhoto", change);
    } else if (leaves && !repeat) {
      this.controls.act({ kind: code === "F1" ? "photo" : "escape" });
    }
    return change !== undefined || leaves;
  }

  private pressToolKey({ code, repeat }: KeyboardEvent): boolean {
    const action = code === "Escape" ? { kind: "escape" as const } : this.toolKeys.actionOf(code);
    if (this.controls.hasToolBar && code.endsWith("Enter")) {
      this.controls.act({ kind: "finishTool" }); // it may also answer a question about the recipe
    }
    if (!action || !(this.controls.hasToolBar || action.kind === "tools")) {
      return false;
    }
    if (!repeat && action.kind === "symmetry") {
      this.controls.actAtPointer(action.kind);
    } else if (!repeat) {
      this.controls.act(action);
    }
    return true;
  }

  private pressShortcut(event: KeyboardEvent): boolean {
    if (event.key === "Alt") {
      return false; // with the wheel it changes the speed of a flight, which goes on
    }
    this.releaseAll(); // macOS reports no release while its command key is down
    const letter = event.key.toLowerCase();
    const kind = this.controls.hasToolBar && !event.altKey ? toolShortcuts[letter] : undefined;
    if (kind && !(kind === "copy" && getSelection()?.toString())) {
      if (!event.repeat) {
        this.controls.act({ kind });
      }
      return true;
    }
    if (event.altKey || (letter !== "z" && letter !== "y")) {
      return false;
    }
    this.controls.act({ kind: letter === "z" && !event.shiftKey ? "undo" : "redo" });
    return true;
  }

  private pressRecipeKey({ code, repeat }: KeyboardEvent): boolean {
    const key = nameOf(code);
    const keys = this.engine.state.recipe?.parameters.flatMap((parameter) => parameter.keys) ?? [];
    if (!key.endsWith("Enter") && !keys.some((name) => name.toLowerCase() === key.toLowerCase())) {
      return false;
    }
    this.recipeKeys.add(code);
    this.controls.act({ kind: repeat ? "repeatKey" : "key", key });
    return true;
  }

  private releaseAll(): void {
    this.down.clear();
    this.recipeKeys.clear();
    this.report();
  }

  private report(): void {
    const isDown = (...codes: string[]): boolean => codes.some((code) => this.down.has(code));
    const axis = (negative: string[], positive: string[]): number =>
      Number(isDown(...positive)) - Number(isDown(...negative));
    this.controls.hold("keys", {
      walk: [axis(["KeyA"], ["KeyD"]), axis(["KeyS"], ["KeyW"])],
      look: [axis(["ArrowLeft"], ["ArrowRight"]), axis(["ArrowDown"], ["ArrowUp"])],
      zoom: axis(["PageDown", "NumpadSubtract"], ["PageUp", "NumpadAdd"]),
      rise: isDown("Space"),
      sink: isDown("KeyC"),
      sprint: isDown("ShiftLeft", "ShiftRight"),
      gesture: this.recipeKeys.size > 0 ? "holding" : "none",
    });
  }
}

function activatesButton({ target, code }: KeyboardEvent): boolean {
  return target instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
}
