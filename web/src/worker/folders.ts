// Moves files between the page and the engine's disk, which is in memory.

import { differing } from "../listings.ts";
import type { Files, Listing } from "../protocol.ts";
import type { FileSystem } from "./module.ts";
import { tarOf } from "./tar.ts";

/** The engine's `user_data_folder`, given Emscripten's home folder. */
const dataFolder = "/home/web_user/.local/share/fieldstone";
export const exportsFolder = `${dataFolder}/exports`;

/** A text from the Studio that would otherwise be lost goes here. */
export const recipesFolder = `${dataFolder}/recipes`;
const screenshotsFolder = `${dataFolder}/screenshots`;
const savesFolder = `${dataFolder}/saves`;
const clipboardsFolder = `${dataFolder}/clipboards`;

export class Folders {
  private count = 0;

  constructor(private readonly disk: FileSystem) {
    for (const folder of [exportsFolder, recipesFolder, screenshotsFolder, savesFolder, clipboardsFolder]) {
      disk.mkdirTree(folder);
    }
  }

  /** Puts files in a new folder, and returns that. */
  add(files: Files): string {
    const folder = `/given/${String(++this.count)}`;
    this.disk.mkdirTree(folder);
    for (const [name, bytes] of Object.entries(files)) {
      this.disk.writeFile(`${folder}/${name}`, bytes);
    }
    return folder;
  }

  /** Removes the files of a folder, and returns them. */
  take(folder: string): Files {
    const files: Files = {};
    for (const name of this.namesIn(folder)) {
      files[name] = this.disk.readFile(`${folder}/${name}`);
      this.disk.unlink(`${folder}/${name}`);
    }
    return files;
  }

  /** Removes and returns what photo mode has written. The folder of a film becomes one archive. */
  takePhotos(): Files {
    const archives: Files = {};
    for (const name of this.namesIn(screenshotsFolder).filter((entry) => !entry.includes("."))) {
      archives[`${name}.tar`] = tarOf(name, this.take(`${screenshotsFolder}/${name}`));
      this.disk.rmdir(`${screenshotsFolder}/${name}`);
    }
    return { ...archives, ...this.take(screenshotsFolder) };
  }

  /** Drops what the last world has left, once it is closed. The page has stored what was to be kept. */
  tidy(lastFolder: string | undefined): void {
    for (const folder of [savesFolder, recipesFolder, ...(lastFolder ? [lastFolder] : [])]) {
      this.take(folder);
    }
  }

  /** A save and its log. No transaction is open between two calls of the engine, so the two are whole together. */
  readSave(file: string): Files {
    const folder = file.slice(0, file.lastIndexOf("/"));
    const files: Files = { "world.fsw": this.disk.readFile(file) };
    if (this.namesIn(folder).includes(`${file.slice(folder.length + 1)}-wal`)) {
      files["world.fsw-wal"] = this.disk.readFile(`${file}-wal`);
    }
    return files;
  }

  readClipboards(known: Listing): { listing: Listing; files: Files } {
    const listing = this.listClipboards();
    const read = (name: string): [string, Files[string]] => [name, this.disk.readFile(`${clipboardsFolder}/${name}`)];
    return { listing, files: Object.fromEntries(differing(listing, known).map(read)) };
  }

  writeClipboards(expected: Listing, wanted: Listing, files: Files): boolean {
    const listing = this.listClipboards();
    if (differing(listing, expected).length + differing(expected, listing).length > 0) {
      return false;
    }
    for (const name of differing(listing, wanted)) {
      this.disk.unlink(`${clipboardsFolder}/${name}`);
    }
    for (const [name, bytes] of Object.entries(files)) {
      const time = wanted[name] ?? 0;
      this.disk.writeFile(`${clipboardsFolder}/${name}`, bytes);
      this.disk.utime(`${clipboardsFolder}/${name}`, time, time);
    }
    return true;
  }

  private listClipboards(): Listing {
    const names = this.namesIn(clipboardsFolder).filter((name) => name.endsWith(".fsclip"));
    return Object.fromEntries(
      names.map((name) => [name, this.disk.stat(`${clipboardsFolder}/${name}`).mtime.getTime()]),
    );
  }

  private namesIn(folder: string): string[] {
    return this.disk.readdir(folder).filter((name) => name !== "." && name !== "..");
  }
}
