// A row with a native control for each parameter of the recipe.

import type { Parameter } from "../../protocol.ts";
import { make, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";

interface Row {
  control: HTMLInputElement | HTMLSelectElement;
  output: HTMLElement;
}

function controlFor({ type, range, step, choices, value }: Parameter): Row["control"] {
  if (type === "choice") {
    return make("select", {}, ...choices.map((choice, index) => make("option", { value: String(index) }, choice)));
  }
  if (type === "boolean") {
    return make("input", { type: "checkbox" });
  }
  if (!range) {
    return make("input", { type: "number", step: step > 0 ? String(step) : "any", defaultValue: String(value) });
  }
  return make("input", { type: "range", min: String(range[0]), max: String(range[1]), step: String(step || "any") });
}

function valueOf(control: Row["control"]): number {
  return control instanceof HTMLInputElement && control.type === "checkbox"
    ? Number(control.checked)
    : Number.parseFloat(control.value);
}

export class ParameterRows {
  private rows: Row[] = [];
  private layout = "";
  /** The engine's values lag behind a control that is being moved, and must not pull it back. */
  private moving: Row["control"] | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly parent: HTMLElement,
    private readonly onMoving: (isMoving: boolean) => void,
  ) {}

  show(parameters: Parameter[]): void {
    const layout = JSON.stringify(parameters.map((it) => [it.name, it.type, it.range, it.step, it.choices, it.keys]));
    if (layout !== this.layout) {
      this.layout = layout;
      this.parent.replaceChildren();
      this.rows = parameters.map((parameter) => this.addRow(parameter));
    }
    this.rows.forEach(({ control, output }, index) => {
      const { value = 0, text = "" } = parameters[index] ?? {};
      setText(output, control.type === "range" ? text : "");
      if (control instanceof HTMLInputElement && control.type === "checkbox") {
        control.checked = value !== 0;
      } else if (control !== this.moving) {
        control.value = String(value);
      }
    });
  }

  private addRow(parameter: Parameter): Row {
    const control = controlFor(parameter);
    const output = make("span", { className: "value", ariaHidden: "true" });
    const keys = make(
      "span",
      { className: "keys", ariaHidden: "true" },
      ...parameter.keys.map((key) => make("kbd", {}, key)),
    );
    control.addEventListener("input", () => {
      this.setMoving(control);
      if (Number.isFinite(valueOf(control))) {
        this.engine.tell("setParameter", { name: parameter.name, value: valueOf(control) });
      }
    });
    for (const name of ["change", "pointerup", "blur"]) {
      control.addEventListener(name, () => {
        this.setMoving(undefined);
      });
    }
    this.parent.append(make("label", { className: "row" }, make("span", {}, parameter.name), control, output, keys));
    return { control, output };
  }

  private setMoving(control: Row["control"] | undefined): void {
    this.moving = control;
    this.onMoving(control !== undefined);
  }
}
