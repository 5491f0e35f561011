// Photo mode's panel, and the progress of its still, its pictures and its films.

import type { Photo, PhotoChange, PhotoSlider, State } from "../../protocol.ts";
import { byId, make, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";

interface SliderRow {
  row: HTMLElement;
  input: HTMLInputElement;
  value: HTMLElement;
}

export class PhotoPanel {
  /** Hears that photo mode has begun. */
  onOpened: () => void = () => undefined;

  private readonly panel = byId("photo", HTMLElement);
  private readonly sides = [byId("photo-width", HTMLInputElement), byId("photo-height", HTMLInputElement)] as const;
  private readonly rows: SliderRow[] = [];
  private shownMarks = "";

  constructor(
    private readonly engine: Engine,
    controls: Controls,
  ) {
    for (const [id, kind] of Object.entries({
      "open-photo": "photo",
      "leave-photo": "photo",
      "stop-photo": "escape",
    } as const)) {
      onClick(id, () => {
        controls.act({ kind });
      });
    }
    this.listenTo("verb", (verb) => {
      this.use({ verb } as PhotoChange);
    });
    this.listenTo("projection", (name) => {
      this.use({ verb: "project", name });
    });
    this.listenTo("tab", this.showTab.bind(this));
    this.showTab("view");
    for (const side of this.sides) {
      side.addEventListener("change", this.takeSize.bind(this));
    }
    // The keys that fly the camera would otherwise stay with a slider that was dragged, and Esc with a field.
    const view = byId("view", HTMLCanvasElement);
    this.panel.addEventListener("pointerup", ({ target }) => {
      if (target instanceof HTMLInputElement && target.type === "range") {
        view.focus();
      }
    });
    this.panel.addEventListener("keydown", ({ code, target }) => {
      if (code === "Escape" && target instanceof HTMLInputElement) {
        view.focus();
      }
    });
    engine.on("photo", this.show.bind(this));
    engine.on("shoot", this.showProgress.bind(this));
    engine.on("refinement", (share) => {
      byId("refinement", HTMLElement).style.width = share < 1 ? `${String(100 * share)}%` : "0";
    });
  }

  private use(change: PhotoChange): void {
    this.engine.tell("usePhoto", change);
  }

  private buttonsWith(name: string): HTMLButtonElement[] {
    return [...document.querySelectorAll<HTMLButtonElement>(`button[data-${name}]`)];
  }

  private listenTo(name: string, action: (value: string) => void): void {
    for (const button of this.buttonsWith(name)) {
      button.addEventListener("click", () => {
        action(button.dataset[name] ?? "");
      });
    }
  }

  private showChoice(name: string, chosen: string): void {
    for (const button of this.buttonsWith(name)) {
      button.ariaPressed = String(button.dataset[name] === chosen);
    }
  }

  private showTab(tab: string): void {
    this.showChoice("tab", tab);
    for (const part of this.panel.querySelectorAll<HTMLElement>("[data-tabs]")) {
      part.hidden = !part.dataset["tabs"]?.includes(tab);
    }
  }

  private takeSize(): void {
    const [width, height] = this.sides;
    this.use({ verb: "size", pixels: [width.valueAsNumber || 1, height.valueAsNumber || 1] });
  }

  private show(photo: State["photo"]): void {
    const { classList } = document.body;
    const wasOpen = classList.contains("photo");
    classList.toggle("photo", photo !== null);
    classList.toggle("without-panel", photo?.showsPanel === false);
    this.showProgress();
    if (!photo) {
      return;
    }
    if (!wasOpen) {
      this.onOpened();
    }
    photo.sliders.forEach(this.showSlider.bind(this));
    this.showChoice("projection", photo.projection);
    this.showSizes(photo);
    this.showMarks(photo.marks);
    setText(byId("photo-film", HTMLElement), photo.film);
  }

  private showSlider({ label, tab, steps, position, text, applies }: PhotoSlider, index: number): void {
    const { row, input, value } = (this.rows[index] ??= this.addSlider(label, tab, index));
    row.hidden = !applies;
    input.max = String(steps);
    if (!input.matches(":active")) {
      input.valueAsNumber = position;
    }
    input.ariaValueText = text;
    setText(value, text);
  }

  private addSlider(label: string, tab: string, index: number): SliderRow {
    const input = make("input", { type: "range", id: `photo-slider-${String(index)}` });
    input.addEventListener("input", () => {
      this.use({ verb: "slide", index, position: input.valueAsNumber });
    });
    const value = make("span", { className: "value", ariaHidden: "true" });
    const row = make("div", { className: "row" }, make("label", { htmlFor: input.id }, label), input, value);
    byId(`photo-${tab}-sliders`, HTMLElement).append(row);
    return { row, input, value };
  }

  private showSizes({ sizes, pixels, projection }: Photo): void {
    const list = byId("photo-sizes", HTMLElement);
    sizes.forEach((size, index) => {
      const onclick = (): void => {
        this.use({ verb: "size", pixels: size.pixels });
      };
      const button = list.children[index] ?? list.appendChild(make("button", { onclick }, size.label));
      button.ariaPressed = String(size.isChosen);
    });
    this.sides.forEach((side, axis) => (side.value = String(pixels[axis])));
    this.sides[1].disabled = projection === "panorama";
  }

  private showMarks(marks: string[]): void {
    if (this.shownMarks === marks.join("\n")) {
      return;
    }
    this.shownMarks = marks.join("\n");
    const rows = marks.map((label, index) => {
      const using = (verb: "go" | "remove") => (): void => {
        this.use({ verb, index });
      };
      const ariaLabel = `Remove view ${String(index + 1)}`;
      return make(
        "li",
        {},
        make("button", { onclick: using("go") }, label),
        make("button", { className: "close", ariaLabel, onclick: using("remove") }, "×"),
      );
    });
    byId("photo-marks", HTMLElement).replaceChildren(...rows);
    for (const button of this.panel.querySelectorAll<HTMLButtonElement>(".needs-path")) {
      button.disabled = marks.length < 2;
    }
  }

  private showProgress(): void {
    const { photo, shoot } = this.engine.state;
    document.body.classList.toggle("shooting", Boolean(photo && (shoot ?? photo.isPreviewing)));
    setText(byId("shoot-label", HTMLElement), shoot?.label ?? "Preview");
    const bar = byId("shoot-share", HTMLProgressElement);
    bar.hidden = !shoot;
    bar.value = shoot?.share ?? 0;
  }
}
