// Draws frames, and runs the engine's jobs in slices between them.

import type { Pair, State } from "../protocol.ts";
import { FrameInput } from "./frame_input.ts";
import { Graphics } from "./graphics.ts";
import type { EngineModule } from "./module.ts";

const sliceSeconds = 0.004;

/** A world's first frame is slow whatever it shows, since its shaders are new. This much work gives it terrain. */
const headStartSeconds = 0.08;

/** With no frames, as in a hidden tab, jobs that wait for a time still get their turn this often. */
const idleMilliseconds = 100;

/** More frames than these on their way to the device would only add delay. The first frames go one at a time. */
const mostFramesInFlight = 2;

/** A pause, as for a hidden tab, is not played. */
const longestFrameSeconds = 0.5;

export class FrameLoop {
  readonly input = new FrameInput();
  frames = 0;
  firstTerrainAt = 0;

  private cssSize: Pair = [1, 1];
  private density = 1;
  private hasWorld = false;
  private inFlight: { fence: WebGLSync | null; hasTerrain: boolean }[] = [];
  private hasTerrain = false;
  private lastFrameAt = performance.now();
  private longestSlice = 0;
  private isWorking = false;
  private readonly graphics: Graphics;
  private readonly slices = new MessageChannel();

  constructor(
    private readonly engine: EngineModule,
    context: WebGL2RenderingContext,
    private readonly report: (changes: Partial<State>) => void,
  ) {
    this.graphics = new Graphics(engine, context);
    context.canvas.addEventListener("webglcontextlost", () => (this.inFlight = []));
    this.slices.port1.onmessage = (): void => {
      this.runSlice();
    };
    setInterval(() => {
      this.startWorking();
    }, idleMilliseconds);
    this.requestFrame();
  }

  resize(cssSize: Pair, density: number): void {
    this.cssSize = cssSize;
    this.density = density;
  }

  /** Call this when a world has been opened. It gets its own try at drawing, if the last one has failed. */
  showWorld(): void {
    if (!this.graphics.isDrawing && !this.graphics.gl.isContextLost()) {
      this.graphics.start();
    }
    this.hasWorld = true;
    this.runJobs(headStartSeconds);
  }

  startWorking(): void {
    if (!this.isWorking) {
      this.isWorking = true;
      this.slices.port2.postMessage(null);
    }
  }

  /** Returns whether more are waiting. */
  private runJobs(seconds: number): boolean {
    return this.graphics.guard(() => this.engine.call("work", { seconds })) ?? false;
  }

  private runSlice(): void {
    const start = performance.now();
    this.isWorking = false;
    // The first terrain takes the browser long to show, and a small machine has no processor to spare meanwhile.
    const isShowingFirstTerrain = !this.firstTerrainAt && this.inFlight[0]?.hasTerrain;
    if (!isShowingFirstTerrain && this.runJobs(sliceSeconds)) {
      this.startWorking();
    }
    this.longestSlice = Math.max(this.longestSlice, performance.now() - start);
  }

  private requestFrame(): void {
    requestAnimationFrame(() => {
      this.requestFrame();
      if (this.hasWorld && this.graphics.isDrawing && !this.isDeviceBehind()) {
        this.graphics.guard(this.drawFrame.bind(this));
        this.startWorking();
      }
    });
  }

  private isDeviceBehind(): boolean {
    const { gl } = this.graphics;
    this.inFlight = this.inFlight.filter(({ fence, hasTerrain }) => {
      if (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED) {
        return true;
      }
      gl.deleteSync(fence);
      this.firstTerrainAt ||= hasTerrain ? performance.timeOrigin + performance.now() : 0;
      return false;
    });
    return this.inFlight.length >= (this.firstTerrainAt ? mostFramesInFlight : 1);
  }

  private drawFrame(): void {
    const { gl } = this.graphics;
    const now = performance.now();
    const seconds = Math.min((now - this.lastFrameAt) / 1000, longestFrameSeconds);
    // A long job delays a frame too, but a cheaper picture would not help with that.
    const drawingSeconds = Math.max(seconds - Math.max(this.longestSlice / 1000 - sliceSeconds, 0), 0);
    this.lastFrameAt = now;
    this.longestSlice = 0;

    const size = this.engine.call("canvasSize", { size: this.cssSize, density: this.density });
    const { canvas } = gl;
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
    }
    const changes = this.engine.call("frame", { input: this.input.take(seconds), seconds, drawingSeconds, size });
    this.hasTerrain = changes.status?.hasTerrain ?? this.hasTerrain;
    this.inFlight.push({ fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), hasTerrain: this.hasTerrain });
    gl.flush();
    this.report(changes);
    ++this.frames;
  }
}
