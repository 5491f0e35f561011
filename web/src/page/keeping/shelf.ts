// The worlds that this browser keeps, in IndexedDB. docs/internals-web.md has the layout, which later versions must read.

import type { Files, Place } from "../../protocol.ts";
import { completion, result } from "./database.ts";

/** A file is stored in parts of this size, so that a small change writes little. */
const partBytes = 1 << 16;

export interface StoredWorld {
  id: string;
  title: string;
  /** The link that it was begun from; empty for a file. */
  origin: string;
  /** Grows with each write. A tab may write only over the revision that it has read or written itself. */
  revision: number;
  /** Milliseconds since 1970, when it was last written or opened. */
  usedAt: number;
  /** The size of each of its files. */
  sizes: Record<string, number>;
  place?: Place | undefined;
  /** The text in the Studio, which may be newer than that of the save, or have a fault. */
  draft?: string | undefined;
}

export interface Loaded {
  world: StoredWorld;
  files: Files;
}

/** A key of `parts` is an id, a file's name and an offset. An array sorts after any text or number. */
const partsOf = (...start: string[]): IDBKeyRange => IDBKeyRange.bound(start, [...start, []]);

function wordsOf({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length >> 2);
}

function isSamePart(bytes: Uint8Array, earlier: Uint8Array | undefined, offset: number): boolean {
  const end = Math.min(offset + partBytes, bytes.length);
  if (earlier === undefined || Math.min(offset + partBytes, earlier.length) !== end) {
    return false;
  }
  // A part that ends within a word counts as changed.
  const [words, earlierWords] = [wordsOf(bytes), wordsOf(earlier)];
  let index = offset / 4;
  while (index < end / 4 && words[index] === earlierWords[index]) {
    ++index;
  }
  return index === end / 4;
}

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("fieldstone", 1);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore("worlds", { keyPath: "id" });
    request.result.createObjectStore("parts");
  };
  return result(request);
}

export class Shelf {
  private constructor(private database: IDBDatabase) {}

  /** Fails if the browser refuses storage. */
  static async open(): Promise<Shelf> {
    return new Shelf(await connect());
  }

  /** The one that was last used comes first. */
  async list(): Promise<StoredWorld[]> {
    const transaction = await this.begin("readonly");
    const worlds = (await result(transaction.objectStore("worlds").getAll())) as StoredWorld[];
    return worlds.sort((a, b) => b.usedAt - a.usedAt);
  }

  async read(id: string): Promise<Loaded | undefined> {
    const transaction = await this.begin("readonly");
    const world = (await result(transaction.objectStore("worlds").get(id))) as StoredWorld | undefined;
    const files: Files = {};
    for (const [name, size] of Object.entries(world?.sizes ?? {})) {
      const bytes = (files[name] = new Uint8Array(size));
      const parts = (await result(transaction.objectStore("parts").getAll(partsOf(id, name)))) as Uint8Array[];
      parts.forEach((part, index) => {
        bytes.set(part, index * partBytes);
      });
    }
    return world && { world, files };
  }

  /**
   * Writes a world in one transaction, over `earlier` if that is given. Returns false, and writes nothing, if the
   * stored world is no longer `earlier`: another tab has changed or deleted it.
   */
  async write({ world, files }: Loaded, earlier?: Loaded): Promise<boolean> {
    const transaction = await this.begin("readwrite", "strict");
    const stored = (await result(transaction.objectStore("worlds").get(world.id))) as StoredWorld | undefined;
    if (stored?.revision !== earlier?.world.revision) {
      return false;
    }
    try {
      this.putChangedParts(transaction.objectStore("parts"), world.id, files, earlier?.files ?? {});
      transaction.objectStore("worlds").put(world);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await completion(transaction);
    return true;
  }

  /** Notes where the player is. That is no change to the world, so tabs that only look never get in each other's way. */
  async touch(id: string, place: Place | undefined): Promise<void> {
    const worlds = (await this.begin("readwrite")).objectStore("worlds");
    const world = (await result(worlds.get(id))) as StoredWorld | undefined;
    if (world) {
      worlds.put({ ...world, place: place ?? world.place, usedAt: Date.now() });
    }
    await completion(worlds.transaction);
  }

  async remove(id: string): Promise<void> {
    const transaction = await this.begin("readwrite");
    transaction.objectStore("worlds").delete(id);
    transaction.objectStore("parts").delete(partsOf(id));
    await completion(transaction);
  }

  /** A browser closes the connection when the site's data is cleared, and a phone may do so in the background. */
  private async begin(
    mode: IDBTransactionMode,
    durability: IDBTransactionDurability = "relaxed",
  ): Promise<IDBTransaction> {
    const start = (): IDBTransaction => this.database.transaction(["worlds", "parts"], mode, { durability });
    try {
      return start();
    } catch {
      this.database = await connect();
      return start();
    }
  }

  private putChangedParts(parts: IDBObjectStore, id: string, files: Files, earlier: Files): void {
    for (const name of files === earlier ? [] : Object.keys({ ...earlier, ...files })) {
      const bytes = files[name] ?? new Uint8Array();
      parts.delete(IDBKeyRange.bound([id, name, bytes.length], [id, name, []]));
      for (let offset = 0; offset < bytes.length; offset += partBytes) {
        if (!isSamePart(bytes, earlier[name], offset)) {
          parts.put(bytes.slice(offset, offset + partBytes), [id, name, offset]);
        }
      }
    }
  }
}
