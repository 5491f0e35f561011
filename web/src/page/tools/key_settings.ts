// The part of the menu in which the tool bar's keys are changed.

import { byId, make, setText } from "../dom.ts";
import { nameOf } from "../input/key_names.ts";
import type { Binding, ToolKeys } from "../input/tool_keys.ts";

export function setUpKeySettings(keys: ToolKeys, onChange: () => void): void {
  const remark = byId("tool-keys-remark", HTMLElement);
  const rows = keys.bindings.map((binding) => {
    const key = make("kbd");
    return { binding, key, button: make("button", {}, `${binding.label} `, key) };
  });
  let changing: Binding | undefined;

  const show = (binding?: Binding): void => {
    changing = binding;
    for (const row of rows) {
      row.button.ariaPressed = String(row.binding === binding);
      setText(row.key, nameOf(row.binding.code) || "none");
    }
    setText(remark, binding ? `Press the new key for ${binding.label}, or Esc.` : "Click one to change its key.");
    onChange();
  };
  const takeKey = (event: KeyboardEvent): void => {
    if (!changing || event.code === "Tab") {
      return;
    }
    event.preventDefault();
    if (event.code === "Escape" || keys.rebind(changing, event.code)) {
      show();
    } else {
      setText(remark, `${nameOf(event.code) || "That key"} has another use. Press a different key, or Esc.`);
    }
  };
  for (const { binding, button } of rows) {
    button.onclick = (): void => {
      button.focus(); // Safari does not
      show(binding);
    };
    button.onblur = (): void => {
      show();
    };
    button.onkeydown = takeKey;
  }
  const onclick = (): void => {
    keys.reset();
    show();
  };
  byId("tool-keys", HTMLElement).append(...rows.map(({ button }) => button), make("button", { onclick }, "Usual keys"));
  show();
}
