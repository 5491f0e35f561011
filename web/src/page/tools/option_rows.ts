// The options of the tool in use, each as a row with a control.

import type { Tool, ToolOption } from "../../protocol.ts";
import { byId, make, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";

type Control = HTMLInputElement | HTMLSelectElement;

interface Row {
  label: HTMLElement;
  control: Control;
  value: HTMLElement;
}

function controlFor({ type, range, choices, example }: ToolOption): Control {
  switch (type) {
    case "number":
      return make("input", { type: "range", min: String(range[0]), max: String(range[1]) });
    case "toggle":
      return make("input", { type: "checkbox" });
    case "choice":
      return make("select", {}, ...choices.map((choice, index) => new Option(choice, String(index))));
    case "text":
      return make("input", { placeholder: example, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  }
}

function valueOf(control: Control): number | string {
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return Number(control.checked);
  }
  return control.type === "text" ? control.value : Number(control.value);
}

export class OptionRows {
  private readonly parent = byId("tool-options", HTMLElement);
  /** By the ids of the options. A row stays while its tool does, so that it keeps the focus. */
  private readonly rows = new Map<number, Row>();
  private tool = -1;

  constructor(private readonly engine: Engine) {
    // The keys go back to the game, unless the keyboard is being used to move among the controls.
    const canvas = byId("view", HTMLCanvasElement);
    let isByPointer = false;
    this.parent.addEventListener("pointerdown", () => (isByPointer = true));
    this.parent.addEventListener("change", () => {
      if (isByPointer && !document.activeElement?.matches("[placeholder]")) {
        canvas.focus();
      }
    });
    this.parent.addEventListener("keydown", ({ key, target }) => {
      isByPointer = false;
      if (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement)) {
        canvas.focus();
      }
    });
  }

  show({ chosen, options }: Tool): void {
    if (chosen !== this.tool) {
      this.tool = chosen;
      this.rows.clear();
      this.parent.replaceChildren();
    }
    for (const [id, { label }] of this.rows) {
      label.hidden = !options.some((option) => option.id === id);
    }
    let previous: HTMLElement | undefined;
    for (const option of options) {
      const { label, control, value } = this.rows.get(option.id) ?? this.addRow(option, previous);
      previous = label;
      setText(value, option.type === "number" ? String(option.value) : "");
      if (control instanceof HTMLInputElement && option.type === "toggle") {
        control.checked = option.value !== 0;
      } else if (!control.matches(option.type === "text" ? ":focus" : ":active")) {
        control.value = option.type === "text" ? option.text : String(option.value);
      }
    }
  }

  private addRow(option: ToolOption, previous: HTMLElement | undefined): Row {
    const control = controlFor(option);
    control.ariaLabel = option.label;
    control.addEventListener("input", () => {
      this.engine.tell("setToolOption", { id: option.id, value: valueOf(control) });
    });
    const value = make("span", { className: "value", ariaHidden: "true" });
    const name = make("span", {}, option.label, make("small", { className: "for-mouse" }, option.wheel));
    const label =
      option.type === "toggle"
        ? make("label", { className: "toggle" }, control, option.label)
        : make("label", { className: "row" }, name, control, value);
    this.parent.insertBefore(label, previous ? previous.nextSibling : this.parent.firstChild);
    const row = { label, control, value };
    this.rows.set(option.id, row);
    return row;
  }
}
