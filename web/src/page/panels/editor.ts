// The Studio's text: a native text area, over a copy of its text in colour.

import type { Fault, Piece } from "../../protocol.ts";
import { byId, make } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { attempt } from "../messages.ts";

/** Longer texts stay in one colour, since thousands of pieces would slow the typing. */
const longestColoured = 30_000;

/** Keeps the styles of the pieces at both ends of a text that an edit has not touched. */
function afterEdit(pieces: Piece[], text: string): Piece[] {
  let [first, start] = [0, 0];
  for (let piece = pieces[0]; piece && text.startsWith(piece[0], start); piece = pieces[++first]) {
    start += piece[0].length;
  }
  const tail: Piece[] = [];
  let end = text.length;
  for (const piece of pieces.slice(first).reverse()) {
    if (end - piece[0].length < start || !text.endsWith(piece[0], end)) {
      break;
    }
    end -= piece[0].length;
    tail.push(piece);
  }
  return [...pieces.slice(0, first), [text.slice(start, end), pieces[first]?.[1] ?? "symbol"], ...tail.reverse()];
}

export class Editor {
  readonly area = byId("recipe", HTMLTextAreaElement);
  private readonly copy = byId("colours", HTMLElement);
  private pieces: Piece[] = [];

  constructor(private readonly engine: Engine) {
    this.area.addEventListener("input", () => {
      this.recolour();
    });
  }

  setText(text: string): void {
    if (this.area.value !== text) {
      const { selectionStart, selectionEnd } = this.area;
      this.area.value = text;
      this.area.setSelectionRange(selectionStart, selectionEnd);
      this.recolour();
    }
  }

  goTo({ line, column }: Fault): void {
    const lines = this.area.value.split("\n");
    const before = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    const offset =
      before +
      Array.from(lines[line - 1] ?? "")
        .slice(0, column)
        .join("").length;
    this.area.setSelectionRange(offset, offset + 1);
    this.area.focus();
  }

  private recolour(): void {
    const text = this.area.value;
    if (text.length > longestColoured) {
      this.show([[text, "name"]]);
      return;
    }
    this.show(afterEdit(this.pieces, text));
    attempt(
      this.engine.request("highlight", { text }).then((pieces) => {
        if (this.area.value === text) {
          this.show(pieces);
        }
      }),
    );
  }

  /** The copy also gives the text area its height. A last line end alone would not count as a line. */
  private show(pieces: Piece[]): void {
    this.pieces = pieces;
    this.copy.replaceChildren(...pieces.map(([text, className]) => make("span", { className }, text)), "\n");
  }
}
