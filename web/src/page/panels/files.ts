// Files that are dropped on the page or chosen: a save, a recipe, a picture with a link, a heightmap or a model.

import type { Files } from "../../protocol.ts";
import { byId, onClick } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Navigation } from "../keeping/navigation.ts";
import { attempt, notify } from "../messages.ts";

/** The engine and the page each hold a file in memory. */
const mostBytes = 256 << 20;

/** What to open if several files come together, the most telling first. The others may be those that it names. */
const worldFiles = [/\.fsw$/i, /\.toml$/i, /\.(png|tiff?|hgt|r16|raw)$/i];

export function setUpFiles(engine: Engine, navigation: Navigation): void {
  async function take(given: File[]): Promise<void> {
    if (given.reduce((sum, { size }) => sum + size, 0) > mostBytes) {
      throw new Error(
        `The page opens files of up to ${String(mostBytes >> 20)} MiB. The desktop program has no such limit.`,
      );
    }
    const files: Files = {};
    for (const file of given) {
      files[file.name] = new Uint8Array(await file.arrayBuffer());
    }
    const names = Object.keys(files);
    const [world] = worldFiles.flatMap((pattern) => names.filter((name) => pattern.test(name)));
    const bytes = world !== undefined && /\.png$/i.test(world) ? files[world] : undefined;
    const link = world !== undefined && bytes && (await engine.request("linkOfPicture", { name: world, bytes }));
    if (engine.state.shoot) {
      notify("Wait until the picture or the film is saved, or cancel it");
    } else if (link) {
      await navigation.go({ link });
    } else if (world !== undefined) {
      await navigation.go({ file: world, files });
    } else if (names[0] !== undefined) {
      await engine.request("placeModel", { name: names[0], files });
    }
  }

  const chooser = byId("file", HTMLInputElement);
  onClick("choose-file", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    byId("worlds", HTMLDialogElement).close();
    attempt(take([...(chooser.files ?? [])]));
    chooser.value = "";
  });
  for (const name of ["dragover", "drop"] as const) {
    addEventListener(name, (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        if (name === "drop") {
          document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
          attempt(take([...event.dataTransfer.files]));
        }
      }
    });
  }
}
