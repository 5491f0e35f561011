// The tool bar, which is made from the engine's table of tools, and the buttons that end a stroke.

import type { GameEvent, Tool, ToolGroup, ToolOption } from "../../protocol.ts";
import { byId, icon, make, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";
import type { ToolKeys } from "../input/tool_keys.ts";
import { OptionRows } from "./option_rows.ts";

const groupIcons: Record<string, string> = {
  Hand: "M9 14V5a1.5 1.5 0 0 1 3 0v6l6 1.5V17l-2 4h-6l-5-6 1.5-1.5L9 16",
  Land: "M2 19c4 0 4-12 8-12s3 7 6 7 3 5 6 5z",
  Paint: "M4 4h13v5H4zM17 6.5h3V12h-9v3M10 15h2v6h-2z",
  Shapes: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  Lines: "M3 17h4v4H3zM17 3h4v4h-4zM7 19c9 0 1-14 10-14",
  Select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
};

function keyHint(name: string): HTMLElement {
  return make("kbd", { className: "for-mouse", ariaHidden: "true" }, name);
}

export class ToolBar {
  onOpened: () => void = () => undefined;

  private readonly button = this.acting("open-tools", { kind: "tools" });
  private readonly options: OptionRows<ToolOption>;
  private groups: ToolGroup[] = [];
  /** What the buttons were last made for. They stay while that does, so that they keep the focus. */
  private madeFor = "";

  constructor(
    private readonly engine: Engine,
    private readonly controls: Controls,
    private readonly keys: ToolKeys,
  ) {
    this.options = new OptionRows(byId("tool-options", HTMLElement), ({ id }, value) => {
      engine.tell("setToolOption", { id, value });
    });
    const optionsButton = onClick("open-options", () => {
      optionsButton.ariaExpanded = String(document.body.classList.toggle("options"));
    });
    this.acting("stroke-less", { kind: "resizeTool", amount: -1 });
    this.acting("stroke-more", { kind: "resizeTool", amount: 1 });
    this.acting("stroke-done", { kind: "finishTool" });
    onClick("stroke-cancel", controls.giveUpStroke.bind(controls));
    engine.on("tools", this.show.bind(this));
    engine.on("stroke", (text) => {
      setText(byId("stroke", HTMLElement), text);
      document.body.classList.toggle("waiting", controls.isStrokeWaiting);
    });
  }

  setGroups(groups: ToolGroup[]): void {
    this.groups = groups;
    const buttons = groups.map(({ label }, amount) => {
      const onclick = (): void => {
        if (this.engine.state.tools?.group !== amount) {
          this.controls.act({ kind: "toolGroup", amount });
        }
      };
      return make("button", { onclick }, icon(groupIcons[label] ?? "M5 5h14v14H5z"), label, keyHint(""));
    });
    byId("tool-groups", HTMLElement).replaceChildren(...buttons);
  }

  /** Call this when a key has been rebound. */
  showKeys(): void {
    this.button.title = `Build with brushes and shapes (${this.keys.nameFor("Tools")})`;
    document.querySelectorAll<HTMLElement>("#tool-groups kbd").forEach((hint, index) => {
      setText(hint, this.keys.nameFor(this.groups[index]?.label ?? ""));
    });
    setText(byId("tools-key", HTMLElement), this.keys.nameFor("Tools"));
    this.madeFor = "";
    this.show(this.engine.state.tools ?? null);
  }

  private acting(id: string, event: GameEvent): HTMLButtonElement {
    return onClick(id, () => {
      this.controls.act(event);
    });
  }

  private show(tool: Tool | null): void {
    this.button.ariaExpanded = String(document.body.classList.toggle("tools", tool !== null));
    if (!tool) {
      this.controls.pointAt(null);
      return;
    }
    this.onOpened();
    const tools = tool.isHand ? [] : (this.groups[tool.group]?.tools ?? []);
    const list = byId("tool-list", HTMLElement);
    const subject = `${String(tool.group)} ${tool.symmetry}`;
    if (subject !== this.madeFor) {
      this.madeFor = subject;
      list.replaceChildren(...tools.map(this.toolButton.bind(this)));
      byId("tool-actions", HTMLElement).replaceChildren(...this.actionButtons(tool));
    }
    [...list.children].forEach((button, row) => (button.ariaPressed = String(tools[row]?.index === tool.chosen)));
    [...byId("tool-groups", HTMLElement).children].forEach(
      (button, group) => (button.ariaPressed = String(group === tool.group)),
    );
    this.options.show(tool.chosen, tool.options);
    setText(byId("tool-hint", HTMLElement), tool.hint);
  }

  private toolButton({ index, label }: ToolGroup["tools"][number]): HTMLElement {
    const onclick = (): void => {
      this.engine.tell("chooseTool", { index });
    };
    return make("button", { onclick }, label);
  }

  private actionButtons({ isHand, isForSelection, symmetry }: Tool): HTMLElement[] {
    const button = (label: string, kind: GameEvent["kind"], key = ""): HTMLElement => {
      const onclick = (): void => {
        this.controls.act({ kind });
      };
      return make("button", { onclick }, label, keyHint(key));
    };
    if (isForSelection) {
      return [
        button("Copy", "copy", "Ctrl+C"),
        button("Cut", "cut", "Ctrl+X"),
        button("Paste", "paste", "Ctrl+V"),
        button("Fill", "fill"),
        button("Erase", "erase", this.keys.nameFor("Erase")),
        button("None", "clearSelection", "X"),
      ];
    }
    return isHand ? [button(`Symmetry ${symmetry}`, "symmetry", this.keys.nameFor("Symmetry"))] : [];
  }
}
