// The box at the top, which opens a formula, a recipe or a link that is typed or pasted.

import { byId, isForInterface, messageOf, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Navigation } from "../keeping/navigation.ts";
import { formulaIn, linkToFormula } from "../links.ts";

const recipeLine = /^\s*version\s*=\s*\d/m;

export class FormulaBox {
  private readonly field = byId("formula", HTMLTextAreaElement);
  private readonly fault = byId("formula-fault", HTMLElement);
  private readonly up = onClick("up-axis", () => {
    this.setZUp(!this.isZUp);
  });
  private isZUp = false;

  constructor(
    private readonly engine: Engine,
    private readonly navigation: Navigation,
  ) {
    onClick("play", () => void this.play());
    this.field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        void this.play();
      } else if (event.key === "Escape") {
        byId("view", HTMLCanvasElement).focus();
      }
    });
    this.field.addEventListener("input", () => {
      this.showFault("");
    });
    addEventListener("paste", this.takePaste.bind(this));
  }

  /** Shows the formula of a link, or nothing for any other world. */
  follow(link: string): void {
    const { text, isZUp } = formulaIn(link);
    this.field.value = text;
    this.setZUp(isZUp);
    this.showFault("");
  }

  /** A paste on the world, or one that replaces all that is in the box, plays at once. */
  private takePaste(event: ClipboardEvent): void {
    const { selectionStart, selectionEnd, value } = this.field;
    const replacesAll = event.target === this.field && selectionEnd - selectionStart === value.length;
    const text = event.clipboardData?.getData("text/plain").trim();
    if (text && (replacesAll || !isForInterface(event))) {
      event.preventDefault();
      this.field.value = text;
      void this.play();
    }
  }

  private async play(): Promise<void> {
    const text = this.field.value.trim() || this.field.placeholder;
    try {
      if (await this.engine.request("isLink", { text })) {
        await this.navigation.go({ link: text });
      } else if (recipeLine.test(text)) {
        await this.navigation.go({ file: "pasted.toml", files: { "pasted.toml": new TextEncoder().encode(text) } });
      } else {
        await this.navigation.go({ link: linkToFormula(text, this.isZUp) });
      }
      byId("view", HTMLCanvasElement).focus();
    } catch (error) {
      this.showFault(messageOf(error));
    }
  }

  private setZUp(isZUp: boolean): void {
    this.isZUp = isZUp;
    setText(this.up, isZUp ? "z up" : "y up");
  }

  private showFault(text: string): void {
    setText(this.fault, text);
    this.field.ariaInvalid = String(text !== "");
  }
}
