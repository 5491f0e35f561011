// The compiled engine, behind typed calls.

import type { EngineRequests } from "../protocol.ts";

/** The parts of Emscripten's file system in memory that are used here. */
export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  stat(path: string): { mtime: Date };
  utime(path: string, readAt: number, writtenAt: number): void;
  rmdir(path: string): void;
  unlink(path: string): void;
}

interface Exports {
  FS: FileSystem;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _fieldstone_answer(name: number, given: number): number;
  _free(address: number): void;
}

/** engine.js defines this, and comes first in the worker's script. */
declare function createEngine(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  printErr(line: string): void;
}): Promise<Exports>;

/** An error of the engine's with a message for the user. Anything else that a call throws means that it has crashed. */
export class Refusal extends Error {}

export class EngineModule {
  private constructor(
    private readonly exports: Exports,
    private readonly memory: WebAssembly.Memory,
  ) {}

  static async load(module: WebAssembly.Module): Promise<EngineModule> {
    let instance: WebAssembly.Instance | undefined;
    const exports = await createEngine({
      instantiateWasm: (imports, done) => {
        done((instance = new WebAssembly.Instance(module, imports)));
      },
      printErr: (line) => {
        console.warn(line);
      },
    });
    return new EngineModule(exports, instance?.exports["memory"] as WebAssembly.Memory);
  }

  get files(): FileSystem {
    return this.exports.FS;
  }

  get heapBytes(): number {
    return this.memory.buffer.byteLength;
  }

  /** Has the engine's OpenGL calls go to a context. Call it again when the context has been restored. */
  drawWith(context: WebGL2RenderingContext): void {
    const { GL } = this.exports;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
  }

  call<Name extends keyof EngineRequests>(name: Name, given: EngineRequests[Name][0]): EngineRequests[Name][1] {
    const nameAt = this.exports.stringToNewUTF8(name);
    const givenAt = this.exports.stringToNewUTF8(JSON.stringify(given, wellFormed));
    const text = this.exports.UTF8ToString(this.exports._fieldstone_answer(nameAt, givenAt));
    this.exports._free(nameAt);
    this.exports._free(givenAt);
    const reply = JSON.parse(text) as { value: EngineRequests[Name][1] } | { error: string };
    if ("error" in reply) {
      throw new Refusal(reply.error);
    }
    return reply.value;
  }
}

/** JavaScript's strings may hold half a character, which UTF-8 cannot. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
