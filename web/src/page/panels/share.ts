// The dialog that gives a link to what the player sees, and the downloads.

import { byId, messageOf, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { pageAddress } from "../links.ts";

export class Share {
  private readonly field = byId("link", HTMLInputElement);
  private readonly remark = byId("link-remark", HTMLElement);
  private readonly outcome = byId("download-outcome", HTMLElement);
  private readonly copyButton = onClick("copy-link", () => void this.copy());

  constructor(private readonly engine: Engine) {
    onClick("open-share", () => void this.open());
    this.field.addEventListener("focus", () => {
      this.field.select();
    });
    const downloads: Record<string, () => Promise<unknown>> = {
      save: () => engine.request("download", { extension: ".fsw" }),
      recipe: () => engine.request("download", { extension: ".toml" }),
      picture: () => this.photograph(),
    };
    for (const [name, start] of Object.entries(downloads)) {
      onClick(`download-${name}`, () => void this.download(start));
    }
  }

  /** Downloads a picture of the view, as dense as the screen. */
  photograph(): Promise<null> {
    const { clientWidth, clientHeight } = byId("view", HTMLCanvasElement);
    const scale = Math.min(devicePixelRatio, 4096 / Math.max(clientWidth, clientHeight));
    return this.engine.request("photograph", {
      size: [Math.round(scale * clientWidth), Math.round(scale * clientHeight)],
    });
  }

  private async open(): Promise<void> {
    this.field.value = "";
    setText(this.outcome, "");
    setText(this.copyButton, "Copy");
    this.say("Making the link…", false);
    byId("share", HTMLDialogElement).showModal();
    this.copyButton.focus();
    try {
      const { fragment, lacksBuildings } = await this.engine.request("makeLink", { isWhole: true });
      this.field.value = pageAddress() + fragment;
      await this.copy();
      const reach =
        location.protocol === "file:" ? " This page is a file, so a friend pastes the link into their own." : "";
      this.say(
        lacksBuildings
          ? "What is built here does not fit in a link, so this one has only the land. Send the save to pass on all of it."
          : `The link has this world, what is built in it, your view and the time.${reach}`,
        lacksBuildings,
      );
    } catch (error) {
      this.say(`${messageOf(error)}.`, true);
    }
  }

  /** A frame may not be allowed the clipboard. The link is then left selected. */
  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.field.value);
      setText(this.copyButton, "Copied");
    } catch {
      this.field.focus();
      setText(this.copyButton, "Copy it by hand");
    }
  }

  private say(text: string, offersSave: boolean): void {
    setText(this.remark, text);
    this.remark.classList.toggle("fault", offersSave);
    byId("download-save", HTMLButtonElement).classList.toggle("main", offersSave);
  }

  private async download(start: () => Promise<unknown>): Promise<void> {
    setText(this.outcome, "Working…");
    const said = await start().catch((error: unknown) => `${messageOf(error)}.`);
    setText(this.outcome, typeof said === "string" ? said : "");
  }
}
