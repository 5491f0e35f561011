// The Export dialog, as a panel beside the world, in which its box is dragged.

import type { Export, ExportChange, State } from "../../protocol.ts";
import { byId, capitalised, make, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { OptionRows } from "../tools/option_rows.ts";

export class ExportPanel {
  /** Hears that the dialog has opened. */
  onOpened: () => void = () => undefined;

  private readonly panel = byId("export", HTMLElement);
  private readonly purposes = [...this.panel.querySelectorAll<HTMLButtonElement>("#export-purposes button")];
  private readonly writeButton = onClick("export-write", this.use.bind(this, { verb: "write" }));
  private readonly fields = new OptionRows(byId("export-fields", HTMLElement), ({ label }, value) => {
    this.use({ verb: "set", label, value });
  });

  constructor(private readonly engine: Engine) {
    for (const button of document.querySelectorAll(".open-export")) {
      button.addEventListener("click", () => {
        button.closest("dialog")?.close();
        this.use({ verb: "open" });
      });
    }
    for (const button of this.purposes) {
      button.addEventListener("click", this.use.bind(this, { verb: "purpose", label: button.textContent }));
    }
    onClick("close-export", this.use.bind(this, { verb: "close" }));
    engine.on("export", this.show.bind(this));
  }

  private use(change: ExportChange): void {
    this.engine.tell("useExport", change);
  }

  private show(state: State["export"]): void {
    const wasOpen = !this.panel.hidden;
    this.panel.hidden = !state;
    document.body.classList.toggle("exporting", state !== null);
    if (wasOpen !== (state !== null)) {
      byId("view", HTMLCanvasElement).focus();
    }
    if (!state) {
      return;
    }
    if (!wasOpen) {
      this.onOpened();
    }
    for (const button of this.purposes) {
      button.ariaPressed = String(button.textContent === capitalised(state.purpose));
    }
    this.showPresets(state.presets);
    this.fields.show(state.purpose, state.fields);
    this.showWriting(state);
  }

  private showPresets(presets: Export["presets"]): void {
    const list = byId("export-presets", HTMLElement);
    presets.forEach(({ label, exists, isChosen }, index) => {
      const onclick = this.use.bind(this, { verb: "preset", label });
      const button = list.children[index] ?? list.appendChild(make("button", { onclick }, label));
      button.toggleAttribute("disabled", !exists);
      button.ariaPressed = String(isChosen);
    });
  }

  private showWriting({ size, estimate, fault, isWriting, outcome, hasFailed }: Export): void {
    setText(byId("export-size", HTMLElement), size);
    setText(byId("export-estimate", HTMLElement), estimate);
    setText(byId("export-fault", HTMLElement), capitalised(fault));
    setText(this.writeButton, isWriting ? "Writing…" : "Download");
    this.writeButton.disabled = isWriting || fault !== "";
    const answer = byId("export-outcome", HTMLElement);
    const text = outcome && !hasFailed ? `Wrote ${outcome}` : outcome;
    setText(answer, text.split("\n").map(capitalised).join("\n"));
    answer.classList.toggle("fault", hasFailed);
  }
}
