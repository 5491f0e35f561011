// The dialog of worlds: those that this browser keeps, the built-in ones, and files.

import { byId, make, messageOf, onClick } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Keeper } from "../keeping/keeper.ts";
import type { Navigation } from "../keeping/navigation.ts";
import type { StoredWorld } from "../keeping/shelf.ts";
import { attempt, showBanner } from "../messages.ts";

/** The packer defines this: a picture of each built-in world, as a data URL. */
declare const THUMBNAILS: Record<string, string>;

function about({ usedAt, sizes }: StoredWorld): string {
  const kibibytes = Object.values(sizes).reduce((sum, size) => sum + size, 0) / 1024;
  const time = new Date(usedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${time} · ${Math.ceil(kibibytes).toLocaleString()} KiB`;
}

export class Worlds {
  private readonly dialog = byId("worlds", HTMLDialogElement);

  constructor(
    private readonly engine: Engine,
    private readonly keeper: Keeper,
    private readonly navigation: Navigation,
  ) {
    onClick("open-worlds", () => {
      this.dialog.showModal();
      attempt(Promise.all([this.showStored(), this.showBuiltIn()]));
    });
  }

  private go(source: Parameters<Navigation["go"]>[0]): void {
    this.dialog.close();
    this.navigation.go(source).catch((error: unknown) => {
      showBanner("error", `That world could not be opened. ${messageOf(error)}`);
    });
  }

  private async showBuiltIn(): Promise<void> {
    const gallery = byId("built-in", HTMLElement);
    if (gallery.childElementCount > 0) {
      return;
    }
    const cards = (await this.engine.request("worlds", {})).map(({ name, title, description }) => {
      const onclick = (): void => {
        this.go({ link: `#world=${name}` });
      };
      const picture = make("img", { src: THUMBNAILS[name] ?? "", alt: "" });
      return make("button", { onclick }, picture, make("strong", {}, title), make("span", {}, description));
    });
    gallery.replaceChildren(...cards);
  }

  private async showStored(): Promise<void> {
    const worlds = await this.keeper.list();
    byId("stored-section", HTMLElement).hidden = worlds.length === 0;
    byId("stored", HTMLElement).replaceChildren(...worlds.map((world) => this.rowFor(world)));
  }

  private rowFor(world: StoredWorld): HTMLElement {
    const isOpen = world.id === this.keeper.id;
    const open = (): void => {
      if (isOpen) {
        this.dialog.close();
      } else {
        this.go({ stored: world.id });
      }
    };
    const remove = (): void => {
      if (this.keeper.shelf && confirm(`Delete “${world.title}” and all that is built in it?`)) {
        attempt(this.keeper.shelf.remove(world.id).then(() => this.showStored()));
      }
    };
    return make(
      "li",
      {},
      make("button", { onclick: open }, make("strong", {}, world.title), make("span", {}, about(world))),
      isOpen
        ? make("span", { className: "quiet" }, "Open now")
        : make("button", { onclick: remove, ariaLabel: `Delete ${world.title}` }, "Delete"),
    );
  }
}
