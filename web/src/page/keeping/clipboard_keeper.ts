// Keeps the engine's folder of clipboards and the browser's storage alike. docs/internals-web.md has the layout.

import { differing } from "../../listings.ts";
import type { Files, Listing } from "../../protocol.ts";
import { messageOf } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { clearBanner, notify, showBanner } from "../messages.ts";
import { completion, result } from "./database.ts";

const extension = ".fsclip";

/** A file's name, and the time at which it was written. */
type Key = [string, number];

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("fieldstone-clipboards", 1);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore("files");
  };
  return result(request);
}

function unusedName(name: string, listing: Listing): string {
  const taken = new Set(Object.keys(listing).map((other) => other.toLowerCase()));
  let unused = name;
  for (let number = 2; taken.has(unused.toLowerCase()); ++number) {
    unused = `${name.slice(0, -extension.length)} (${String(number)})${extension}`;
  }
  return unused;
}

/** Stores what has changed since `known`. Returns all that is stored then, with the files that the folder lacks. */
async function merge(
  store: IDBObjectStore,
  known: Listing,
  { listing, files }: { listing: Listing; files: Files },
): Promise<{ wanted: Listing; files: Files }> {
  for (const name of differing(known, listing)) {
    store.delete([name, known[name] ?? 0]);
  }
  const wanted: Listing = Object.fromEntries((await result(store.getAllKeys())) as Key[]);
  for (const [name, bytes] of Object.entries(files)) {
    const key: Key = [unusedName(name, wanted), listing[name] ?? 0];
    store.put(bytes, key);
    wanted[key[0]] = key[1];
    if (key[0] !== name) {
      notify("Another tab has kept a clipboard under that name, so this one has a number added.", 8);
    }
  }
  const lacking: Files = {};
  for (const name of differing(wanted, listing)) {
    lacking[name] = (await result(store.get([name, wanted[name] ?? 0]))) as Files[string];
  }
  return { wanted, files: lacking };
}

export class ClipboardKeeper {
  /** The folder as it was when its changes were last stored. */
  private known: Listing = {};
  private hasUnstoredChanges = false;
  private queue = Promise.resolve();

  constructor(private readonly engine: Engine) {
    engine.on("clipboards", this.syncSoon.bind(this));
    addEventListener("focus", this.syncSoon.bind(this));
    addEventListener("beforeunload", (event) => {
      if (this.hasUnstoredChanges && !engine.isStopped) {
        event.preventDefault();
      }
    });
  }

  private syncSoon(): void {
    if (!this.engine.state.clipboards) {
      return; // no world is open yet
    }
    this.queue = this.queue.then(this.sync.bind(this)).catch((error: unknown) => {
      if (this.hasUnstoredChanges) {
        const text = "This browser could not store your clipboards, so the latest are lost when the tab closes.";
        showBanner("clipboards", `${text} ${messageOf(error)}`);
      }
    });
  }

  private async sync(): Promise<void> {
    const folder = await this.engine.request("readClipboards", { known: this.known });
    const { listing } = folder;
    this.hasUnstoredChanges = differing(listing, this.known).length + differing(this.known, listing).length > 0;
    const { wanted, files } = await this.store(folder);
    this.known = listing;
    this.hasUnstoredChanges = false;
    clearBanner("clipboards");
    // A folder that has changed meanwhile is left alone. The engine reports that change, which brings another try.
    const hasNews = differing(wanted, listing).length + differing(listing, wanted).length > 0;
    if (hasNews && (await this.engine.request("writeClipboards", { expected: listing, wanted, files }))) {
      this.known = wanted;
    }
  }

  /** One transaction does it all, so tabs take turns, and a renamed clipboard is never missing. */
  private async store(folder: { listing: Listing; files: Files }): ReturnType<typeof merge> {
    const database = await connect();
    const transaction = database.transaction("files", "readwrite", { durability: "strict" });
    database.close(); // this waits for the transaction
    const merging = merge(transaction.objectStore("files"), this.known, folder).catch((error: unknown) => {
      if (!transaction.error) {
        transaction.abort();
      }
      throw error;
    });
    return (await Promise.all([merging, completion(transaction)]))[0];
  }
}
