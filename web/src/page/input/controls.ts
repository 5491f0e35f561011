// What the keys, the mouse and the fingers hold down, taken together and sent to the engine.

import { sumOfAxes } from "../../axes.ts";
import type { GameEvent, Held, Pair } from "../../protocol.ts";
import type { Engine } from "../engine.ts";

type Source = "keys" | "mouse" | "stick" | "buttons" | "studio" | "pointer" | "lists";

const buildingKinds = new Set<GameEvent["kind"]>([
  "break",
  "place",
  "undo",
  "redo",
  "pressTool",
  "releaseTool",
  "finishTool",
  "cut",
  "erase",
  "fill",
]);

export class Controls {
  /** Hears of each action that may change a block. */
  onBuilding: () => void = () => undefined;

  private readonly sources = new Map<Source, Partial<Held>>();

  constructor(private readonly engine: Engine) {}

  get isRelief(): boolean {
    return this.engine.state.status?.isRelief ?? false;
  }

  get isPhoto(): boolean {
    return Boolean(this.engine.state.photo);
  }

  get isExporting(): boolean {
    return Boolean(this.engine.state.export);
  }

  /** Whether the wheel and two fingers zoom, and no click or tap builds. */
  get isViewing(): boolean {
    return this.isRelief || this.isPhoto || this.isExporting;
  }

  get hasToolBar(): boolean {
    return Boolean(this.engine.state.tools);
  }

  /** Whether the mouse points at things in the world, rather than turning the player. */
  get pointsFreely(): boolean {
    return this.hasToolBar || this.isExporting;
  }

  /** Whether a press starts a stroke or a drag, as it does not for the hand, or while a model is being placed. */
  get makesStrokes(): boolean {
    const { tools, status } = this.engine.state;
    return this.isExporting || (tools?.isHand === false && !status?.isPlacing);
  }

  /** Whether a stroke waits for more. Ask while nothing points, when only such a stroke has a size to report. */
  get isStrokeWaiting(): boolean {
    const { tools, stroke } = this.engine.state;
    return this.makesStrokes && !tools?.isForSelection && Boolean(stroke);
  }

  /** Replaces all that one source holds. */
  hold(source: Source, held: Partial<Held>): void {
    this.sources.set(source, held);
    const all = [...this.sources.values()];
    this.engine.send({
      type: "held",
      held: {
        walk: sumOfAxes(all.map(({ walk }) => walk)),
        look: sumOfAxes(all.map(({ look }) => look)),
        zoom: all.find(({ zoom }) => zoom)?.zoom ?? 0,
        rise: all.some(({ rise }) => rise),
        sink: all.some(({ sink }) => sink),
        sprint: all.some(({ sprint }) => sprint),
        hasCrosshair: all.some(({ hasCrosshair }) => hasCrosshair),
        pointer: this.sources.get("pointer")?.pointer ?? null,
        showsHistory: all.some(({ showsHistory }) => showsHistory),
        gesture: all.find(({ gesture }) => gesture && gesture !== "none")?.gesture ?? "none",
      },
    });
  }

  act(event: GameEvent): void {
    if (buildingKinds.has(event.kind) && !this.isPhoto && !this.isExporting) {
      this.onBuilding();
    }
    this.engine.send({ type: "impulse", impulse: { event } });
  }

  pointAt(pointer: Pair | null): void {
    this.hold("pointer", { pointer });
  }

  /** Acts where the pointer is, or else at the crosshair. */
  actAtPointer(kind: GameEvent["kind"]): void {
    const point = this.sources.get("pointer")?.pointer;
    this.act(point ? { kind, point } : { kind });
  }

  /** A right click does this to a stroke. */
  giveUpStroke(): void {
    if (this.makesStrokes) {
      this.act({ kind: "place" });
    }
  }

  drag(right: number, down: number): void {
    this.engine.send({ type: "impulse", impulse: { drag: [right, down] } });
  }

  zoom(notches: number): void {
    this.engine.send({ type: "impulse", impulse: { zoom: notches } });
  }

  travelTo(point: Pair): void {
    this.engine.tell("travel", { point });
  }
}

/** Where an event lies in a picture, from 0 to 1 from its top left. */
export function pointIn(picture: HTMLElement, event: { clientX: number; clientY: number }): Pair {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}
