// The options of the tool in use or of the Export dialog, each as a row with a control.

import type { Field } from "../../protocol.ts";
import { byId, make, setText } from "../dom.ts";

type Control = HTMLInputElement | HTMLSelectElement;

interface Row {
  label: HTMLElement;
  control: Control;
  value: HTMLElement;
}

function controlFor({ type, range = [0, 1], choices, example }: Field): Control {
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

export class OptionRows<Shown extends Field> {
  /** By the labels of the options. A row stays while its subject does, so that it keeps the focus. */
  private readonly rows = new Map<string, Row>();
  private subject: number | string = "";

  constructor(
    private readonly parent: HTMLElement,
    private readonly onInput: (option: Shown, value: number | string) => void,
  ) {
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

  show(subject: number | string, options: Shown[]): void {
    if (subject !== this.subject) {
      this.subject = subject;
      this.rows.clear();
      this.parent.replaceChildren();
    }
    for (const [name, { label }] of this.rows) {
      label.hidden = !options.some((option) => option.label === name);
    }
    let previous: HTMLElement | undefined;
    for (const option of options) {
      const { label, control, value } = this.rows.get(option.label) ?? this.addRow(option, previous);
      previous = label;
      setText(value, option.type === "number" ? String(option.value) : "");
      if (control instanceof HTMLInputElement && option.type === "toggle") {
        control.checked = option.value !== 0;
      } else if (!control.matches(option.type === "text" ? ":focus" : ":active")) {
        control.value = option.type === "text" ? option.text : String(option.value);
      }
    }
  }

  private addRow(option: Shown, previous: HTMLElement | undefined): Row {
    const control = controlFor(option);
    control.ariaLabel = option.label;
    control.addEventListener("input", () => {
      this.onInput(option, valueOf(control));
    });
    const value = make("span", { className: "value", ariaHidden: "true" });
    const name = make("span", {}, option.label, make("small", { className: "for-mouse" }, option.wheel ?? ""));
    const label =
      option.type === "toggle"
        ? make("label", { className: "toggle" }, control, option.label)
        : make("label", { className: "row" }, name, control, value);
    this.parent.insertBefore(label, previous ? previous.nextSibling : this.parent.firstChild);
    const row = { label, control, value };
    this.rows.set(option.label, row);
    return row;
  }
}
