// The page's end of the worker that holds the engine.

import type { FromWorker, Requests, State, ToWorker } from "../protocol.ts";
import { byId, download, messageOf } from "./dom.ts";
import { attempt, clearBanner, showBanner, showFailure } from "./messages.ts";
import { unpackEngine } from "./unpacking.ts";

interface Waiting {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export function failForWebGl(): void {
  showFailure(
    "This browser cannot show Fieldstone",
    "Fieldstone needs WebGL 2, which this browser lacks or has turned off. Try a recent Chrome, Edge, Firefox or " +
      "Safari, with hardware acceleration turned on.",
  );
}

export class Engine {
  /** The latest of each part that the engine has reported for the present world. */
  state: Partial<State> = {};
  /** When the worker last said anything. It says something with every frame. */
  heardAt = performance.now();
  isStopped = false;
  isWithoutGraphics = false;

  private readonly worker: Worker;
  private readonly waiting = new Map<number, Waiting>();
  private readonly listeners: ((changes: Partial<State>) => void)[] = [];
  private lastId = 0;

  constructor(canvas: HTMLCanvasElement) {
    const script = new Blob([byId("worker-script", HTMLScriptElement).text], { type: "text/javascript" });
    this.worker = new Worker(URL.createObjectURL(script));
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      this.receive(data);
    };
    this.worker.onerror = (event): void => {
      this.stop(event.message || "this site does not let the page start its worker");
    };
    const offscreen = canvas.transferControlToOffscreen();
    this.worker.postMessage({ type: "canvas", canvas: offscreen } satisfies ToWorker, [offscreen]);
    // The engine comes last in the file. It is read and compiled while the worker waits for its WebGL context.
    addEventListener("DOMContentLoaded", () => {
      this.sendEngine().catch((error: unknown) => {
        this.stop(messageOf(error));
      });
    });
    new ResizeObserver(() => {
      this.send({ type: "resize", size: [canvas.clientWidth, canvas.clientHeight], density: devicePixelRatio });
    }).observe(canvas);
  }

  send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  /** Requests are answered in order. A refusal has a message for the user. */
  request<Name extends keyof Requests>(name: Name, given: Requests[Name][0]): Promise<Requests[Name][1]> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.lastId, { resolve, reject });
      this.send({ type: "request", id: this.lastId, name, given });
    });
  }

  /** A request whose answer nobody needs. */
  tell<Name extends keyof Requests>(name: Name, given: Requests[Name][0]): void {
    attempt(this.request(name, given));
  }

  /** Calls a listener whenever a part of the state changes. */
  on<Part extends keyof State>(part: Part, listener: (value: State[Part]) => void): void {
    this.listeners.push((changes) => {
      const value = changes[part];
      if (value !== undefined) {
        listener(value);
      }
    });
  }

  private async sendEngine(): Promise<void> {
    this.send({ type: "engine", module: await WebAssembly.compile(await unpackEngine()) });
  }

  private stop(cause: string): void {
    this.isStopped = true;
    showFailure(
      "Fieldstone has stopped",
      `The cause was: ${cause}. Reload the page to go on from what was last saved in this browser.`,
    );
  }

  private receive(message: FromWorker): void {
    this.heardAt = performance.now();
    switch (message.type) {
      case "answer":
        this.waiting.get(message.id)?.resolve(message.value as never);
        this.waiting.delete(message.id);
        break;
      case "refusal":
        this.waiting.get(message.id)?.reject(new Error(message.error));
        this.waiting.delete(message.id);
        break;
      case "state":
        Object.assign(this.state, message.changes);
        for (const listener of this.listeners) {
          listener(message.changes);
        }
        break;
      case "download":
        download(message.name, message.bytes);
        break;
      case "graphics":
        this.showGraphics(message.fault);
        break;
      case "noWebGl":
        this.isStopped = true;
        failForWebGl();
        break;
      case "failure":
        this.stop(message.cause);
    }
  }

  private showGraphics(fault: string): void {
    this.isWithoutGraphics = fault !== "";
    if (fault) {
      showBanner("graphics", fault);
    } else {
      clearBanner("graphics");
    }
  }
}
