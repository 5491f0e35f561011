// The lists beside the tool bar: the history, the places and the kept clipboards. One is open at a time.

import type { ListChange, State } from "../../protocol.ts";
import { byId, capitalised, make, onClick, pngAddress } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";
import { attempt } from "../messages.ts";
import { namedRow } from "./named_row.ts";

const lists = ["steps", "places", "clipboards"] as const;
type List = (typeof lists)[number];

function fill(list: List, rows: HTMLElement[]): void {
  document.querySelector(`#${list} ul`)?.replaceChildren(...rows);
}

function stepRows(engine: Engine, { steps, current }: State["history"]): HTMLElement[] {
  const first = steps[0]?.number ?? 1;
  const all = [{ number: first - 1, label: first === 1 ? "start" : "earlier steps" }, ...steps];
  return all.reverse().map(({ number, label }) => {
    const onclick = (): void => {
      engine.tell("goToStep", { number });
      byId("view", HTMLCanvasElement).focus();
    };
    const text = make("span", {}, (number < first ? "" : `${String(number)}. `) + capitalised(label));
    const look = { className: number > current ? "undone" : "", ariaPressed: String(number === current) };
    return make("li", {}, make("button", { ...look, title: label, onclick }, text));
  });
}

export function setUpLists(engine: Engine, controls: Controls): void {
  let shown: List | undefined;
  const changePlace = (change: ListChange): Promise<null> => engine.request("usePlace", change);
  const changeClipboard = (change: ListChange): Promise<null> => engine.request("useClipboard", change);

  const placeRow = (name: string): HTMLElement =>
    namedRow({ name, face: [make("span", {}, name)], verbs: { use: "Go to", remove: "Forget" }, change: changePlace });
  const clipboardRow = ({ name, size, fault }: State["clipboards"][number]): HTMLElement => {
    const image = make("img", { alt: "", draggable: false, hidden: fault !== "" });
    attempt(engine.request("clipboardThumbnail", { name }).then((png) => png && (image.src = pngAddress(png))));
    const text = make("span", {}, name, make("small", { className: fault && "fault" }, capitalised(fault) || size));
    return namedRow({ name, face: [image, text], verbs: { use: "Paste", remove: "Delete" }, change: changeClipboard });
  };
  const showClipboards = (): void => {
    fill("clipboards", shown === "clipboards" ? (engine.state.clipboards ?? []).map(clipboardRow) : []);
  };
  const show = (wanted: List | undefined): void => {
    shown = wanted;
    for (const list of lists) {
      byId(list, HTMLElement).hidden = list !== shown;
      byId(`open-${list}`, HTMLElement).ariaExpanded = String(list === shown);
    }
    controls.hold("lists", { showsHistory: shown === "steps" });
    showClipboards();
  };

  for (const list of lists) {
    onClick(`open-${list}`, () => {
      show(list === shown ? undefined : list);
    });
  }
  for (const [list, change] of Object.entries({ places: changePlace, clipboards: changeClipboard })) {
    document.querySelector(`#${list} > .main`)?.addEventListener("click", () => {
      attempt(change({ verb: "add" }));
    });
  }
  engine.on("tools", (tool) => {
    if (!tool) {
      show(undefined);
    }
  });
  engine.on("history", (history) => {
    fill("steps", stepRows(engine, history));
  });
  engine.on("places", (names) => {
    fill("places", names.map(placeRow));
  });
  engine.on("clipboards", showClipboards);
}
