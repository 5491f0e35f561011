// The keys of the tool bar, which can be rebound, and which this browser remembers.

import type { GameEvent, ToolGroup } from "../../protocol.ts";
import { withStorage } from "../keeping/settings.ts";
import { nameOf } from "./key_names.ts";

const storageKey = "fieldstone.keys";

/** In the order of the engine's groups. A group beyond these has no key until it is given one. */
const groupKeys = ["KeyH", "KeyL", "KeyP", "KeyO", "KeyI", "KeyK"];

export interface Binding {
  /** It is shown, and its key is stored under it. */
  label: string;
  action: GameEvent;
  usual: string;
  code: string;
}

export class ToolKeys {
  bindings: Binding[] = [];
  private isTaken: (code: string) => boolean = () => false;

  /** `isTaken` tells the keys that have another use. */
  load(groups: ToolGroup[], isTaken: (code: string) => boolean): void {
    const binding = (label: string, action: GameEvent, usual = ""): Binding => ({ label, action, usual, code: usual });
    this.isTaken = isTaken;
    this.bindings = [
      binding("Tools", { kind: "tools" }, "KeyQ"),
      ...groups.map(({ label }, amount) => binding(label, { kind: "toolGroup", amount }, groupKeys[amount])),
      binding("Symmetry", { kind: "symmetry" }, "KeyY"),
      binding("Erase", { kind: "erase" }, "Delete"),
    ];
    withStorage((storage) => {
      const stored = JSON.parse(storage.getItem(storageKey) ?? "{}") as Record<string, unknown>;
      for (const each of this.bindings) {
        const code = stored[each.label];
        if (typeof code === "string") {
          this.assign(each, code);
        }
      }
    });
  }

  actionOf(code: string): GameEvent | undefined {
    return this.bindings.find((binding) => code !== "" && binding.code === code)?.action;
  }

  /** The name of the key that is bound under a label; empty if there is none. */
  nameFor(label: string): string {
    return nameOf(this.bindings.find((binding) => binding.label === label)?.code ?? "");
  }

  /** Returns false for a key that has another use. Two keys of the tool bar change places. */
  rebind(binding: Binding, code: string): boolean {
    const isAssigned = this.assign(binding, code);
    this.store();
    return isAssigned;
  }

  reset(): void {
    for (const binding of this.bindings) {
      binding.code = binding.usual;
    }
    this.store();
  }

  private assign(binding: Binding, code: string): boolean {
    if (this.isTaken(code)) {
      return false;
    }
    const holder = this.bindings.find((other) => other.code === code) ?? binding;
    [holder.code, binding.code] = [binding.code, code];
    return true;
  }

  private store(): void {
    const changed = this.bindings.filter(({ code, usual }) => code !== usual).map(({ label, code }) => [label, code]);
    withStorage((storage) => {
      storage.setItem(storageKey, JSON.stringify(Object.fromEntries(changed)));
    });
  }
}
