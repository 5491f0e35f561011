// What every test of the page shares. Each fails on an error in the console, and on any request to a network.

import { readFileSync } from "node:fs";

import { type BrowserContext, expect, type Page, test as plain } from "@playwright/test";

import type { Place } from "../src/protocol.ts";
import { ask, pageUrl, stateOf } from "./browser.ts";

/** Returns a list that gathers the faults of all of a context's pages. WebGL reports its errors as warnings. */
export function watchForFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("console", (message) => {
    if (
      message.type() === "error" ||
      /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)|error:/.test(message.text())
    ) {
      faults.push(message.text());
    }
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (!/^(file|blob|data):/.test(request.url()) && !request.isNavigationRequest()) {
      faults.push(`a request for ${request.url()}`);
    }
  });
  return faults;
}

export const test = plain.extend({
  context: async ({ context }, use) => {
    const faults = watchForFaults(context);
    await use(context);
    expect(faults).toEqual([]);
  },
});

export { expect };

/** A lawn, seen from standing height and looking down at it. */
export const lawn = "#world=flat&at=0.5,1.62,0.5&look=0,-35&fly=0";
export const lawnBox = "-12,-4,-12:12,8,12";

export async function untilComplete(page: Page, title?: string): Promise<void> {
  await expect
    .poll(async () => {
      const { status, recipe } = await stateOf(page);
      return status?.isComplete && (title ?? recipe?.title) === recipe?.title;
    })
    .toBe(true);
}

export async function open(page: Page, link: string): Promise<void> {
  await page.goto(pageUrl + link);
  await untilComplete(page);
}

export async function command(page: Page, line: string): Promise<void> {
  await page.locator("#transcript .answer").evaluateAll((answers) => {
    answers.forEach((answer) => answer.toggleAttribute("data-earlier", true));
  });
  await page.locator("#view").press("/");
  await page.getByLabel("A command").fill(line);
  await page.keyboard.press("Enter");
  await expect(page.locator("#transcript .answer:not([data-earlier])").last()).toContainText(line.split(" ")[0] ?? "");
  await page.keyboard.press("Escape");
}

export async function count(page: Page, block: string): Promise<number> {
  return (await ask(page, "probe", { box: lawnBox })).blocks[block] ?? 0;
}

export async function untilSaved(page: Page): Promise<void> {
  await ask(page, "measure", {}); // what the engine has said before this answer has reached the page
  await expect(page.locator("#saved")).toHaveText("Saved in this browser");
}

export function placeOf(page: Page): Promise<Place> {
  return ask(page, "place", {});
}

/** Clicks a button that gives a file, and returns that file. */
export async function downloadBy(page: Page, label: string): Promise<{ name: string; path: string; bytes: Buffer }> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).click(),
  ]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
}

export async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await page.locator("#view").dispatchEvent("drop", { dataTransfer });
}

/** A picture as 32 x 18 pixels of red, green, blue and alpha. */
export function pixelsOf(page: Page, png: Buffer): Promise<number[]> {
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const options = { resizeWidth: 32, resizeHeight: 18, resizeQuality: "high" } as const;
    const context = new OffscreenCanvas(32, 18).getContext("2d");
    context?.drawImage(await createImageBitmap(new Blob([bytes]), options), 0, 0);
    return [...(context?.getImageData(0, 0, 32, 18).data ?? [])];
  }, png.toString("base64"));
}

/** What the canvas shows on the screen, without the controls over it. */
export async function pictureOf(page: Page): Promise<number[]> {
  const setControls = (visibility: string): Promise<void> =>
    page.evaluate((value) => {
      document.querySelectorAll<HTMLElement>("#top, #bottom").forEach(({ style }) => (style.visibility = value));
    }, visibility);
  await setControls("hidden");
  const png = await page.screenshot();
  await setControls("");
  return pixelsOf(page, png);
}

/** The mean difference of two pictures' channels, from 0 to 255. */
export function difference(a: number[], b: number[]): number {
  return a.reduce((sum, value, index) => sum + Math.abs(value - (b[index] ?? 0)), 0) / (0.75 * a.length);
}

export async function desktopPicture(page: Page, shoot: (file: string) => unknown): Promise<number[]> {
  const file = test.info().outputPath("desktop.png");
  shoot(file);
  return pixelsOf(page, readFileSync(file));
}
