// The WebGL context, which the browser may take away and give back at any moment.

import { type EngineModule, Refusal } from "./module.ts";
import { post } from "./post.ts";

const lossMessage = "The browser has taken the graphics device away. The picture returns when it is back.";

/** Of WEBGL_provoking_vertex, which TypeScript does not know. */
interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

function enableExtensions(gl: WebGL2RenderingContext): void {
  gl.getExtension("EXT_color_buffer_float");
  gl.getExtension("EXT_texture_filter_anisotropic");
  // Only where the device's name is hidden: elsewhere asking for it brings a warning.
  if (gl.getParameter(gl.RENDERER) === "WebKit WebGL") {
    gl.getExtension("WEBGL_debug_renderer_info");
  }
  // A flat value is the same at all corners of a quad, and Metal and Direct3D have to emulate the other convention.
  const provoking = gl.getExtension("WEBGL_provoking_vertex") as ProvokingVertex | null;
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}

export class Graphics {
  /** Whether the engine has the context. */
  isDrawing = false;

  constructor(
    private readonly engine: EngineModule,
    readonly gl: WebGL2RenderingContext,
  ) {
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the context would never come back
      this.stop(lossMessage);
    });
    gl.canvas.addEventListener("webglcontextrestored", this.start.bind(this));
    this.start();
  }

  /** Runs calls of the engine that may use the context. If they fail, drawing stops, and the world can still be saved. */
  guard<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      // The event that tells of a loss comes after the calls that it has made fail.
      this.stop(this.gl.isContextLost() ? lossMessage : `The world cannot be drawn: ${error.message}`);
      return undefined;
    }
  }

  start(): void {
    this.guard(() => {
      enableExtensions(this.gl);
      this.engine.drawWith(this.gl);
      this.engine.call("startDrawing", {});
      this.isDrawing = true;
      post({ type: "graphics", fault: "" });
    });
  }

  private stop(fault: string): void {
    this.isDrawing = false;
    this.engine.call("stopDrawing", {});
    post({ type: "graphics", fault });
  }
}
