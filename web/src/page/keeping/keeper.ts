// Copies the open world's save into the browser's storage whenever there is new work in it.

import type { Opened } from "../../protocol.ts";
import { byId, messageOf, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { clearBanner, notify, showBanner } from "../messages.ts";
import type { Loaded, Shelf, StoredWorld } from "./shelf.ts";

const retryMilliseconds = 5000;

/** A click takes a few frames to reach the save. One that has not by this time has changed nothing. */
const clickMilliseconds = 1000;

interface Provenance {
  /** The link that a world was begun from; empty for a file. */
  origin: string;
  /** What to call it on the shelf; empty for the name in its recipe. */
  name: string;
  /** What the shelf has of it. */
  stored: Loaded | undefined;
}

/** The open world, as far as storing it goes. */
interface Kept extends Provenance {
  /** The engine's count of work, as of the last store and as it is now. */
  storedWork: number;
  work: number;
  /** The text in the Studio, once that has changed. */
  draft: string | undefined;
  /** Whether it is worth storing: something is built in it, its text was edited, or it came from a file. */
  isWanted: boolean;
  /** Whether it came with buildings. Only its first link has those, so any change makes it worth storing. */
  hasEdits: boolean;
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

function isUnstored({ isWanted, stored, work, storedWork, draft }: Kept): boolean {
  return isWanted && (!stored || work !== storedWork || draft !== stored.world.draft);
}

/** Returns what the shelf now has. If another tab has changed the world, this tab's work goes on in a copy. */
async function write(shelf: Shelf, next: Loaded, earlier: Loaded | undefined): Promise<Loaded> {
  if (await shelf.write(next, earlier)) {
    return next;
  }
  const copy = { ...next, world: { ...next.world, id: newId(), title: `${next.world.title} (copy)` } };
  await shelf.write(copy);
  notify(`Another tab has changed this world, so this tab goes on in “${copy.world.title}”.`, 10);
  return copy;
}

export class Keeper {
  /** Hears the id of the open world once it is stored, and again if it becomes a copy. */
  onStored: (id: string) => void = () => undefined;

  /** Undefined until a world is open. */
  private kept: Kept | undefined;
  private storing: Promise<void> | undefined;
  private hasFailed = false;
  private clickedAt = -Infinity;
  private readonly label = byId("saved", HTMLElement);

  /** `shelf` is undefined if the browser refuses storage. */
  constructor(
    private readonly engine: Engine,
    readonly shelf: Shelf | undefined,
  ) {
    if (!shelf) {
      this.warn("This browser does not let the page store anything, so what you build is lost when the tab closes.");
    }
    engine.on("save", ({ work, hasFile, fault }) => {
      this.clickedAt = -Infinity;
      if (this.kept) {
        this.kept.work = work;
        this.kept.isWanted ||= hasFile;
      }
      if (fault) {
        this.warn(`Your latest changes are not saved: ${fault}.`);
      }
      this.storeSoon();
    });
    setInterval(() => {
      this.storeSoon(true);
    }, retryMilliseconds);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) {
        void this.storeAll();
      }
    });
    addEventListener("beforeunload", (event) => {
      const isClickUnderWay = performance.now() - this.clickedAt < clickMilliseconds;
      if ((this.hasUnstoredWork || isClickUnderWay) && !engine.isStopped) {
        event.preventDefault();
      }
    });
  }

  get id(): string | undefined {
    return this.kept?.stored?.world.id;
  }

  /** The stored worlds. Storage that fails has none; that is reported when something is to be written. */
  async list(): Promise<StoredWorld[]> {
    return (await this.shelf?.list().catch(() => undefined)) ?? [];
  }

  /** Follows a world that has just been opened. One from a file has no `origin`, and is stored at once. */
  begin({ work, hasEdits }: Opened, { origin, name, stored }: Provenance): void {
    const isWanted = stored !== undefined || origin === "";
    this.kept = { origin, name, stored, storedWork: work, work, draft: stored?.world.draft, isWanted, hasEdits };
    this.storeSoon();
  }

  /** Call this when the player does something that may change a block. */
  expectWork(): void {
    this.clickedAt = performance.now();
  }

  /** Takes the Studio's text whenever that changes, by typing or otherwise. The save gets it only some time later. */
  takeText(text: string, isTyped: boolean): void {
    if (this.kept) {
      this.kept.draft = text;
      this.kept.isWanted ||= isTyped || this.kept.hasEdits;
      this.storeSoon();
    }
  }

  /** Ends any command and gesture, and stores all work so far. Returns whether nothing is left unstored. */
  async storeAll(): Promise<boolean> {
    await this.untilIdle();
    if (this.kept) {
      await this.store(this.kept, true);
    }
    await this.untilIdle();
    return !this.hasUnstoredWork;
  }

  private async untilIdle(): Promise<void> {
    while (this.storing) {
      await this.storing;
    }
  }

  private get hasUnstoredWork(): boolean {
    return this.kept !== undefined && isUnstored(this.kept);
  }

  private storeSoon(evenAfterFailure = false): void {
    if (this.shelf && this.kept && this.hasUnstoredWork && !this.storing && (evenAfterFailure || !this.hasFailed)) {
      void this.store(this.kept, false);
    }
    this.showState();
  }

  private store(kept: Kept, endsGesture: boolean): Promise<void> {
    this.storing = this.copyToShelf(kept, endsGesture)
      .then(
        () => {
          if (this.hasFailed) {
            clearBanner("storage");
          }
          this.hasFailed = false;
        },
        (error: unknown) => {
          if (!this.hasFailed) {
            this.warn(`This browser could not store your latest changes. ${messageOf(error)}`);
          }
          this.hasFailed = true;
        },
      )
      .finally(() => {
        this.storing = undefined;
        this.storeSoon();
      });
    return this.storing;
  }

  private async copyToShelf(kept: Kept, endsGesture: boolean): Promise<void> {
    const earlier = kept.stored;
    const knownWork = earlier ? kept.storedWork : undefined;
    const [{ files, work, title }, place] = await Promise.all([
      this.engine.request("readSave", { keeps: kept.isWanted, endsGesture, knownWork }),
      this.engine.request("place", {}),
    ]);
    if (kept !== this.kept) {
      return; // those answers are about the next world
    }
    kept.work = work;
    kept.isWanted ||= files !== undefined;
    const all = files ?? earlier?.files;
    if (!this.shelf || !all || !isUnstored(kept)) {
      return;
    }
    const world: StoredWorld = {
      ...(earlier?.world ?? { id: newId(), title: kept.name || title, origin: kept.origin }),
      revision: (earlier?.world.revision ?? 0) + 1,
      usedAt: Date.now(),
      sizes: Object.fromEntries(Object.entries(all).map(([name, bytes]) => [name, bytes.length])),
      place,
      draft: kept.draft,
    };
    kept.stored = await write(this.shelf, { world, files: all }, earlier);
    kept.storedWork = work;
    if (kept === this.kept && kept.stored.world.id !== earlier?.world.id) {
      this.onStored(kept.stored.world.id);
    }
  }

  private warn(text: string): void {
    showBanner("storage", `${text} Download the save to keep your work.`, {
      label: "Download the save",
      action: () => {
        this.engine.tell("download", { extension: ".fsw" });
      },
    });
  }

  private showState(): void {
    const isStuck = !this.shelf || this.hasFailed;
    const unstored = isStuck ? "Not saved" : "Saving…";
    setText(this.label, this.hasUnstoredWork ? unstored : this.id ? "Saved in this browser" : "");
    this.label.classList.toggle("fault", this.hasUnstoredWork && isStuck);
  }
}
