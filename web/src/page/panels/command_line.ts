// Typed commands, and their answers.

import { byId, make } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { attempt } from "../messages.ts";

const historyKey = "fieldstone.console";
const mostLines = 200;

/** The lines that this and other tabs have kept; none if the browser forbids storage or holds something else there. */
function storedLines(): string[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(historyKey) ?? "[]");
    return Array.isArray(stored) ? stored.filter((line) => typeof line === "string") : [];
  } catch {
    return [];
  }
}

/** Each line once, where it came last. */
function newest(lines: string[]): string[] {
  return [...new Set([...lines].reverse())].slice(0, mostLines).reverse();
}

export class CommandLine {
  private readonly panel = byId("console", HTMLElement);
  private readonly log = byId("transcript", HTMLElement);
  private readonly field = byId("command", HTMLInputElement);
  private earlier = newest(storedLines());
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

  private remember(line: string): void {
    this.earlier = newest([...this.earlier, ...storedLines(), line]);
    try {
      localStorage.setItem(historyKey, JSON.stringify(this.earlier));
    } catch {
      // Storage is forbidden or full, so the lines last only for this visit.
    }
  }

  /** A line that is refused comes back, to be mended. */
  private async run(line: string): Promise<void> {
    this.remember(line.trim());
    this.back = 0;
    this.field.value = "";
    if (!(await this.engine.request("runCommand", { line }))) {
      this.field.value ||= line;
    }
  }
}
