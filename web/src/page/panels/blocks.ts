// The hotbar, and the picker that fills it.

import type { State } from "../../protocol.ts";
import { byId, make, onClick } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";
import { attempt } from "../messages.ts";

const labelOf = (block: string): string => block.replaceAll("_", " ");

export class Blocks {
  private readonly hotbar = byId("slots", HTMLElement);
  private readonly picker = byId("picker", HTMLDialogElement);
  private readonly search = byId("block-search", HTMLInputElement);
  private readonly icons = new Map<string, Promise<string>>();
  private shown = "";

  constructor(
    private readonly engine: Engine,
    private readonly controls: Controls,
  ) {
    engine.on("hotbar", this.showHotbar.bind(this));
    onClick("open-picker", this.openPicker.bind(this));
    this.search.addEventListener("input", () => {
      attempt(this.showFound());
    });
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        attempt(this.showFound().then(() => this.picker.querySelector<HTMLElement>("#found button")?.click()));
      }
    });
    const colour = byId("block-colour", HTMLInputElement);
    colour.addEventListener("change", () => {
      this.hold(colour.value);
    });
  }

  openPicker(): void {
    this.search.value = "";
    this.picker.showModal();
    if (!document.body.classList.contains("touch")) {
      this.search.focus(); // a phone's keyboard would hide the blocks
    }
    attempt(this.showFound());
  }

  private showHotbar({ blocks, selected }: State["hotbar"]): void {
    if (this.shown !== blocks.join()) {
      this.shown = blocks.join();
      this.hotbar.replaceChildren(...blocks.map((block, slot) => this.slotFor(block, slot)));
    }
    [...this.hotbar.children].forEach((button, slot) => (button.ariaPressed = String(slot === selected)));
  }

  private slotFor(block: string, slot: number): HTMLElement {
    const onclick = (): void => {
      this.controls.act({ kind: "slot", amount: slot });
    };
    return make("button", { ariaLabel: labelOf(block), title: labelOf(block), onclick }, this.iconOf(block));
  }

  private async showFound(): Promise<void> {
    const found = await this.engine.request("findBlocks", { search: this.search.value });
    const buttons = found.map((block) => {
      const onclick = (): void => {
        this.hold(block);
      };
      return make("button", { onclick }, this.iconOf(block), make("span", {}, labelOf(block)));
    });
    byId("found", HTMLElement).replaceChildren(...(buttons.length > 0 ? buttons : ["No block has that name."]));
  }

  private hold(block: string): void {
    this.engine.tell("hold", { block });
    this.picker.close();
  }

  private iconOf(block: string): HTMLImageElement {
    const image = make("img", { alt: "", draggable: false });
    const icon = this.icons.get(block) ?? this.engine.request("icon", { block });
    this.icons.set(block, icon);
    attempt(icon.then((png) => (image.src = `data:image/png;base64,${png.replaceAll("-", "+").replaceAll("_", "/")}`)));
    return image;
  }
}
