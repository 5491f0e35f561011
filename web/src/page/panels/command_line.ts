// Typed commands, and their answers.

import { byId, make } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { attempt } from "../messages.ts";

export class CommandLine {
  private readonly panel = byId("console", HTMLElement);
  private readonly log = byId("transcript", HTMLElement);
  private readonly field = byId("command", HTMLInputElement);
  private readonly earlier: string[] = [];
  private back = 0;

  constructor(private readonly engine: Engine) {
    engine.on("transcript", (entries) => {
      // Lines that stay are kept, so that a screen reader reads only the new ones.
      entries.forEach(({ kind, text, isNew }, index) => {
        const line = this.log.children[index] ?? this.log.appendChild(make("p"));
        line.className = isNew ? `${kind} new` : kind;
        if (line.textContent !== text) {
          line.textContent = text;
        }
      });
      [...this.log.children].slice(entries.length).forEach((line) => {
        line.remove();
      });
      this.log.scrollTop = this.log.scrollHeight;
    });
    this.field.addEventListener("keydown", this.press.bind(this));
    byId("view", HTMLCanvasElement).addEventListener("focus", () => {
      this.panel.classList.remove("open");
    });
  }

  open(): void {
    this.panel.classList.add("open");
    this.field.focus();
    this.log.scrollTop = this.log.scrollHeight;
  }

  private press(event: KeyboardEvent): void {
    if (event.key === "Enter" && this.field.value.trim() !== "") {
      attempt(this.run(this.field.value));
    } else if (event.key === "Enter" || event.key === "Escape") {
      byId("view", HTMLCanvasElement).focus();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      this.back = Math.max(0, Math.min(this.earlier.length, this.back + (event.key === "ArrowUp" ? 1 : -1)));
      this.field.value = this.earlier[this.earlier.length - this.back] ?? "";
    }
  }

  /** A line that is refused comes back, to be mended. */
  private async run(line: string): Promise<void> {
    this.earlier.push(line);
    this.back = 0;
    this.field.value = "";
    if (!(await this.engine.request("runCommand", { line }))) {
      this.field.value ||= line;
    }
  }
}
