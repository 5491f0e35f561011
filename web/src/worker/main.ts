// The worker that holds the whole engine, so that nothing it does can freeze the page.

import type { FromWorker, ToWorker } from "../protocol.ts";
import { EngineModule } from "./module.ts";
import { post } from "./post.ts";
import { Session } from "./session.ts";

let context: WebGL2RenderingContext | null = null;
let session: Session | undefined;
const early: ToWorker[] = [];

function end(last: FromWorker): void {
  post(last);
  close();
}

function fail(error: unknown): void {
  end({ type: "failure", cause: error instanceof Error ? error.message : String(error) });
}

async function start(module: WebAssembly.Module, gl: WebGL2RenderingContext): Promise<void> {
  session = new Session(await EngineModule.load(module), gl);
  for (const message of early) {
    session.handle(message);
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if (data.type === "canvas") {
    const options = { alpha: false, antialias: false, depth: false, powerPreference: "high-performance" };
    context = data.canvas.getContext("webgl2", options);
    if (!context) {
      end({ type: "noWebGl" });
    }
  } else if (data.type === "engine" && context) {
    start(data.module, context).catch(fail);
  } else if (session) {
    session.handle(data);
  } else {
    early.push(data);
  }
};

addEventListener("error", (event) => {
  fail(event.error ?? event.message);
});
