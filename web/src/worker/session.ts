// The worker once the engine is loaded: it carries out the page's messages.

import type { Files, Opened, Opening, Requests, ToWorker, WorkerRequests } from "../protocol.ts";
import { exportsFolder, Folders, recipesFolder } from "./folders.ts";
import { FrameLoop } from "./frame_loop.ts";
import { type EngineModule, Refusal } from "./module.ts";
import { post } from "./post.ts";

type Handlers = { [Name in keyof WorkerRequests]: (given: WorkerRequests[Name][0]) => WorkerRequests[Name][1] };

/** The user knows a file by its name alone. */
function withoutFolder(error: unknown, folder: string): unknown {
  return error instanceof Refusal ? new Refusal(error.message.replaceAll(`${folder}/`, "")) : error;
}

function offer(files: Files): void {
  for (const [name, bytes] of Object.entries(files)) {
    post({ type: "download", name, bytes }, [bytes.buffer]);
  }
}

export class Session {
  private readonly folders: Folders;
  private readonly loop: FrameLoop;
  private worldFolder: string | undefined;
  private modelFolder: string | undefined;

  private readonly handlers: Handlers = {
    openWorld: ({ opening, files }) => this.openWorld(opening, files),
    linkOfPicture: ({ name, bytes }) => {
      const folder = this.folders.add({ [name]: bytes });
      try {
        return this.engine.call("findLink", { file: `${folder}/${name}` });
      } catch (error) {
        throw withoutFolder(error, folder);
      } finally {
        this.folders.take(folder);
      }
    },
    placeModel: ({ name, files }) => {
      if (this.modelFolder) {
        this.folders.take(this.modelFolder);
      }
      this.modelFolder = this.folders.add(files);
      return this.engine.call("loadModel", { file: `${this.modelFolder}/${name}` });
    },
    readSave: (given) => {
      const { file, ...rest } = this.engine.call("flush", given);
      return {
        ...rest,
        files: file === null || rest.work === given.knownWork ? undefined : this.folders.readSave(file),
      };
    },
    readClipboards: ({ known }) => this.folders.readClipboards(known),
    writeClipboards: ({ expected, wanted, files }) => {
      this.engine.call("refreshClipboards", {}); // it looks in the next frame
      return this.folders.writeClipboards(expected, wanted, files);
    },
    measure: () => ({
      frames: this.loop.frames,
      firstTerrainAt: this.loop.firstTerrainAt,
      heapBytes: this.engine.heapBytes,
    }),
  };

  constructor(
    private readonly engine: EngineModule,
    context: WebGL2RenderingContext,
  ) {
    this.folders = new Folders(engine.files);
    this.loop = new FrameLoop(engine, context, (changes) => {
      if (changes.transcript) {
        for (const entry of changes.transcript) {
          entry.text = entry.text.replaceAll(`${exportsFolder}/`, "").replaceAll(`${recipesFolder}/`, "");
        }
        this.handOnDownloads();
      }
      if (changes.export) {
        changes.export.outcome = changes.export.outcome.replaceAll(`${exportsFolder}/`, "");
      }
      if (changes.shoot === null) {
        offer(this.folders.takePhotos());
      }
      post({ type: "state", changes });
    });
  }

  handle(message: ToWorker): void {
    if (message.type === "resize") {
      this.loop.resize(message.size, message.density);
    } else if (message.type === "held") {
      this.loop.input.hold(message.held);
    } else if (message.type === "impulse") {
      this.loop.input.add(message.impulse);
    } else if (message.type === "request") {
      this.answer(message.id, message.name, message.given);
    }
  }

  private answer(id: number, name: keyof Requests, given: unknown): void {
    try {
      const value =
        name in this.handlers
          ? this.handlers[name as keyof Handlers](given as never)
          : this.engine.call(name as Exclude<keyof Requests, keyof Handlers>, given as never);
      this.handOnDownloads();
      const { files = {} } = name === "readSave" ? (value as { files?: Files }) : {};
      post(
        { type: "answer", id, value },
        Object.values(files).map(({ buffer }) => buffer),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      post({ type: "refusal", id, error: error.message });
    }
    this.loop.startWorking();
  }

  private openWorld(opening: Opening, files: Files = {}): Opened {
    const folder = this.folders.add(files);
    try {
      const opened = this.engine.call(
        "open",
        "file" in opening ? { ...opening, file: `${folder}/${opening.file}` } : opening,
      );
      this.folders.tidy(this.worldFolder);
      this.worldFolder = folder;
      this.loop.showWorld();
      return opened;
    } catch (error) {
      this.folders.take(folder);
      throw withoutFolder(error, folder);
    }
  }

  private handOnDownloads(): void {
    offer({ ...this.folders.take(exportsFolder), ...this.folders.take(recipesFolder) });
  }
}
