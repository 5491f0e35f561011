// Opens worlds, and keeps the browser's history in step: each world is an entry, whose address is a link to its land.

import type { Files, Place } from "../../protocol.ts";
import { messageOf } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { formulaIn, fragmentOf, pageAddress } from "../links.ts";
import { attempt, clearBanner, showBanner } from "../messages.ts";
import type { Keeper } from "./keeper.ts";
import { makeLeavingQuestion } from "./leaving.ts";

export const firstWorld = "#world=island";
const placeMilliseconds = 1000;

/** What an entry of the history holds beside its address. A reload and Back return to it. */
interface Entry {
  /** The id of its stored world. */
  stored?: string | undefined;
  place?: Place | undefined;
}

/** Where a world comes from. */
type Source = { link: string } | { stored: string } | { file: string; files: Files };

export class Navigation {
  /** Hears of each world that has been opened, with the link that it began from and any draft of its text. */
  onOpened: (link: string, draft: string | undefined) => void = () => undefined;

  /** Of the open world; undefined until there is one. */
  private entry: Entry | undefined;
  private address = "";
  /** The text with the values that the address stands for; undefined until the engine has reported it. */
  private addressed: string | undefined;
  /** Worlds open one at a time. */
  private queue: Promise<unknown> = Promise.resolve();
  /** How many moves through the history have not been followed yet. Until then, the present entry is another world's. */
  private moves = 0;
  private isNoting = false;
  private readonly wantsToLeave: () => Promise<boolean>;

  constructor(
    private readonly engine: Engine,
    private readonly keeper: Keeper,
  ) {
    this.wantsToLeave = makeLeavingQuestion(engine);
    keeper.onStored = (id): void => {
      this.write("replaceState", { stored: id });
    };
    addEventListener("popstate", () => {
      attempt(this.followAddress());
    });
    engine.on("recipe", ({ text }) => (this.addressed ??= text));
    setInterval(() => {
      if (!this.isNoting && engine.state.status && !document.hidden) {
        this.isNoting = true;
        attempt(this.inTurn(() => this.noteProgress()).finally(() => (this.isNoting = false)));
      }
    }, placeMilliseconds);
  }

  /** Opens the world of the present entry. With no link in the address, that is the stored world that was last used. */
  async followAddress(): Promise<void> {
    const [entry, link] = [history.state as Entry | null, location.hash];
    ++this.moves;
    await this.inTurn(async () => {
      const isFollowed = this.moves > 1 || (await this.openEntry(entry, link).catch(this.stayAfterFault.bind(this)));
      --this.moves;
      this.write(isFollowed ? "replaceState" : "pushState");
    });
  }

  /** Opens a world as a new entry. If that fails, the present world stays. */
  go(source: Source): Promise<void> {
    return this.inTurn(async () => {
      if (await this.open(source)) {
        this.address = "link" in source ? fragmentOf(source.link) : "";
        this.addressed = "link" in source ? undefined : "";
        this.write("pushState");
      }
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async openEntry(entry: Entry | null, link: string): Promise<boolean> {
    const isBare = link === "" && entry === null;
    const stored = (await this.keeper.list()).find(({ id }) => isBare || id === entry?.stored)?.id;
    const isOpen = await this.open(stored ? { stored } : { link: link || firstWorld }, entry?.place);
    if (isOpen) {
      this.address = link;
      this.addressed = isBare && stored ? "" : undefined;
    }
    return isOpen;
  }

  /** The address stays as it is, so that a slip in it can be mended. */
  private async stayAfterFault(error: unknown): Promise<boolean> {
    this.address = location.hash;
    if (!this.entry) {
      await this.open({ link: firstWorld });
    }
    showBanner("error", `That world could not be opened. ${messageOf(error)}`);
    return true;
  }

  /** Returns false if the user would rather stay with work that could not be stored. */
  private async open(source: Source, place?: Place): Promise<boolean> {
    if (!(await this.keeper.storeAll()) && !(await this.wantsToLeave())) {
      return false;
    }
    const loaded = "stored" in source ? await this.keeper.shelf?.read(source.stored) : undefined;
    const files = "files" in source ? source.files : (loaded?.files ?? {});
    const origin = "link" in source ? fragmentOf(source.link) : (loaded?.world.origin ?? "");
    const where = "link" in source ? source : { file: "file" in source ? source.file : "world.fsw" };
    const earlier = "link" in source ? (await this.keeper.list()).find((it) => it.origin === origin) : undefined;

    const opened = await this.engine.request("openWorld", {
      opening: { ...where, place: place ?? loaded?.world.place },
      files,
    });
    this.engine.state = {};
    this.entry = { stored: loaded?.world.id, place };
    const name = "file" in source ? source.file.replace(/\.\w+$/, "") : formulaIn(origin).text.slice(0, 60);
    this.keeper.begin(opened, { origin, name, stored: loaded });
    this.onOpened(origin, loaded?.world.draft);
    clearBanner("error");
    this.offer(earlier?.id);
    return true;
  }

  /** A link always opens as it was sent, so what was built from it before is only offered. */
  private offer(stored: string | undefined): void {
    clearBanner("earlier");
    if (stored) {
      const action = (): void => {
        attempt(this.go({ stored }));
      };
      showBanner("earlier", "You have built in this world before.", { label: "Go on with that", action }, false);
    }
  }

  /** Notes the player's place, and has the address follow the recipe. */
  private async noteProgress(): Promise<void> {
    const place = await this.engine.request("place", {});
    const { recipe } = this.engine.state;
    if (recipe?.isSettled && !recipe.fault && recipe.text !== this.addressed) {
      this.addressed = recipe.text;
      // A recipe that is too large for a link came from a file or was typed, and so is stored.
      const made = await this.engine.request("makeLink", { isWhole: false }).catch(() => undefined);
      this.address = made?.fragment ?? "";
    }
    this.write("replaceState", { place });
    if (this.keeper.id) {
      await this.keeper.shelf?.touch(this.keeper.id, place).catch(() => undefined); // the keeper reports such faults
    }
  }

  private write(how: "pushState" | "replaceState", changes: Entry = {}): void {
    this.entry &&= { ...this.entry, ...changes };
    try {
      if (this.moves === 0) {
        history[how](this.entry, "", pageAddress() + this.address);
      }
    } catch {
      // A sandboxed frame has no history of its own to write, and the page works without.
    }
  }
}
