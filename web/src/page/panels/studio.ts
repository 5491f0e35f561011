// The panel in which the recipe's seed, parameters and text are changed.

import type { State } from "../../protocol.ts";
import { byId, capitalised, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";
import { Editor } from "./editor.ts";
import { ParameterRows } from "./parameters.ts";

/** Half-typed numbers and names would make the world lurch, so the text waits for a pause. */
const pauseMilliseconds = 350;

export class Studio {
  /** Hears of each change of the text, by typing or otherwise. */
  onText: (text: string, isTyped: boolean) => void = () => undefined;

  private readonly panel = byId("studio", HTMLElement);
  private readonly button = onClick("open-studio", this.toggle.bind(this));
  private readonly seed = byId("seed", HTMLInputElement);
  private readonly fault = byId("recipe-fault", HTMLButtonElement);
  private readonly editor: Editor;
  private readonly parameters: ParameterRows;
  private pause: number | undefined;
  private edit = 0;
  /** The last text that was typed or shown; undefined in a world that has just been opened. */
  private text: string | undefined;

  constructor(
    private readonly engine: Engine,
    controls: Controls,
  ) {
    this.editor = new Editor(engine);
    this.parameters = new ParameterRows(engine, byId("parameters", HTMLElement), (isMoving) => {
      controls.hold("studio", { gesture: isMoving ? "holding" : "none" });
    });
    this.editor.area.addEventListener("input", () => {
      this.onText((this.text = this.editor.area.value), true);
      controls.hold("studio", { gesture: "typing" });
      clearTimeout(this.pause);
      this.pause = window.setTimeout(this.submit.bind(this), pauseMilliseconds);
    });
    this.editor.area.addEventListener("blur", () => {
      this.submit();
      controls.hold("studio", {});
    });
    this.seed.addEventListener("change", () => {
      engine.tell("setSeed", { text: this.seed.value });
    });
    this.panel.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") {
        this.toggle();
      }
    });
    onClick("new-seed", () => {
      engine.tell("setSeed", { text: "" });
    });
    onClick("close-studio", this.toggle.bind(this));
    onClick("recipe-fault", () => {
      if (engine.state.recipe?.fault) {
        this.editor.goTo(engine.state.recipe.fault);
      }
    });
    engine.on("recipe", this.show.bind(this));
  }

  toggle(): void {
    const opens = this.panel.hidden;
    this.panel.hidden = !opens;
    this.button.ariaExpanded = String(opens);
    (opens ? this.panel : byId("view", HTMLCanvasElement)).focus();
  }

  /** Starts afresh for a world that has just been opened, with any text that was left unfinished in it. */
  begin(draft: string | undefined): void {
    clearTimeout(this.pause);
    this.pause = undefined;
    this.edit = 0;
    this.text = draft;
    if (draft !== undefined) {
      this.editor.setText(draft);
      this.engine.tell("setText", { text: draft, edit: ++this.edit });
    }
  }

  private submit(): void {
    if (this.pause !== undefined) {
      clearTimeout(this.pause);
      this.pause = undefined;
      this.engine.tell("setText", { text: this.editor.area.value, edit: ++this.edit });
    }
  }

  private show({ description, seed, parameters, fault, edit, text }: State["recipe"]): void {
    setText(byId("description", HTMLElement), description);
    if (document.activeElement !== this.seed) {
      this.seed.value = seed;
    }
    this.parameters.show(parameters);
    if (this.pause === undefined && edit === this.edit) {
      this.editor.setText(text);
      if (text !== (this.text ?? text)) {
        this.onText(text, false);
      }
      this.text = text;
    }
    const place = fault?.line ? `Line ${String(fault.line)}: ` : "";
    setText(this.fault, fault ? capitalised(place + fault.cause) : "");
    this.editor.area.ariaInvalid = String(fault !== null);
  }
}
