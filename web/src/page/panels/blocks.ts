// The hotbar, and the picker that fills it.

import type { State } from "../../protocol.ts";
import { byId, make, onClick, pngAddress } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";
import { attempt } from "../messages.ts";

/** Each icon is drawn by the engine, and a short search can find thousands of shaped blocks. */
const mostShown = 600;

const labelOf = (block: string): string => block.replaceAll("_", " ");

export class Blocks {
  private readonly hotbar = byId("slots", HTMLElement);
  private readonly picker = byId("picker", HTMLDialogElement);
  private readonly search = byId("block-search", HTMLInputElement);
  private readonly shapes = byId("shapes", HTMLElement);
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
        attempt(
          this.showFound().then(([first]) => {
            if (first !== undefined) {
              this.hold(first);
            }
          }),
        );
      }
    });
    const colour = byId("block-colour", HTMLInputElement);
    colour.addEventListener("change", () => {
      attempt(this.choose(colour.value));
    });
  }

  openPicker(): void {
    this.search.value = "";
    this.picker.showModal();
    if (!document.body.classList.contains("touch")) {
      this.search.focus(); // a phone's keyboard would hide the blocks
    }
    const { blocks = [], selected = 0 } = this.engine.state.hotbar ?? {};
    attempt(this.showShapes(blocks[selected] ?? "stone"));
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
    return this.iconButton(block, () => {
      this.controls.act({ kind: "slot", amount: slot });
    });
  }

  private iconButton(block: string, onclick: () => void): HTMLElement {
    return make("button", { ariaLabel: labelOf(block), title: labelOf(block), onclick }, this.iconOf(block));
  }

  private async showFound(): Promise<string[]> {
    const found = await this.engine.request("findBlocks", { search: this.search.value });
    const buttons = found.slice(0, mostShown).map((block) => {
      const onclick = (): void => {
        attempt(this.choose(block));
      };
      return make("button", { onclick }, this.iconOf(block), make("span", {}, labelOf(block)));
    });
    byId("found", HTMLElement).replaceChildren(...(buttons.length > 0 ? buttons : ["No block has that name."]));
    return found;
  }

  /** Shows a block's material in every shape, and returns the name of its cube. */
  private async showShapes(block: string): Promise<string | undefined> {
    const shapes = await this.engine.request("shapesFor", { block });
    const buttons = shapes.map((shaped) => {
      const button = this.iconButton(shaped, () => {
        this.hold(shaped);
      });
      button.ariaPressed = String(shaped === block);
      return button;
    });
    this.shapes.replaceChildren(...buttons);
    return shapes[0];
  }

  /** The picker stays open for a material that can take a shape, unless that was held already. */
  private async choose(block: string): Promise<void> {
    const { blocks = [], selected = 0 } = this.engine.state.hotbar ?? {};
    this.engine.tell("hold", { block });
    if (block === blocks[selected] || (await this.showShapes(block)) !== block) {
      this.picker.close();
    }
  }

  private hold(block: string): void {
    this.engine.tell("hold", { block });
    this.picker.close();
  }

  private iconOf(block: string): HTMLImageElement {
    const image = make("img", { alt: "", draggable: false });
    const icon = this.icons.get(block) ?? this.engine.request("icon", { block });
    this.icons.set(block, icon);
    attempt(icon.then((png) => (image.src = pngAddress(png))));
    return image;
  }
}
