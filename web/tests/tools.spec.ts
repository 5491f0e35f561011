// The tool bar and its lists.

import { readFileSync } from "node:fs";

import type { Locator, Page } from "@playwright/test";

import { ask, desktop, desktopHash, stateOf } from "./browser.ts";
import {
  command,
  count,
  difference,
  downloadBy,
  drop,
  expect,
  lawnBox,
  open,
  pictureOf,
  placeOf,
  test,
  untilComplete,
  untilSaved,
} from "./fixtures.ts";

const eye = { x: 0.5, y: 12, z: 6.5 };
const pitch = 60;

/** The lawn from the air, looking north and down. */
const overLawn = `#world=flat&at=${String([eye.x, eye.y, eye.z])}&look=0,-${String(pitch)}&fly=1`;

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Moves the mouse to the middle of a block of the lawn. */
async function pointAt(page: Page, x: number, z: number): Promise<void> {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  const [sin, cos] = [Math.sin((pitch * Math.PI) / 180), Math.cos((pitch * Math.PI) / 180)];
  const north = eye.z - z - 0.5;
  const scale = height / 2 / Math.tan((35 * Math.PI) / 180) / (north * cos + eye.y * sin);
  await page.mouse.move(width / 2 + scale * (x + 0.5 - eye.x), height / 2 - scale * (north * sin - eye.y * cos));
}

async function dragOver(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await pointAt(page, ...from);
  await page.mouse.down();
  await pointAt(page, ...to);
  await page.mouse.up();
}

async function openTools(page: Page): Promise<void> {
  await page.locator("#view").press("q");
  await expect(page.locator("#tools")).toBeVisible();
}

async function hashOf(page: Page, box = lawnBox): Promise<string> {
  return (await ask(page, "probe", { box })).hash;
}

async function downloadSave(page: Page): Promise<string> {
  await button(page, "Share").click();
  const { path } = await downloadBy(page, "Save (.fsw)");
  await page.keyboard.press("Escape");
  return path;
}

test("a stroke and a dragged shape give the desktop's blocks, and the history goes back and forward", async ({
  page,
}) => {
  await open(page, overLawn);
  const save = await downloadSave(page);
  const after = (line: string): string => {
    desktop("edit", save, line);
    return desktopHash(save, lawnBox);
  };
  const { blocks: [held = "", next = ""] = [] } = (await stateOf(page)).hotbar ?? {};
  await openTools(page);
  await page.keyboard.press("p");
  await button(page, "Options").click();
  await expect(button(page, "Surface")).toHaveAttribute("aria-pressed", "true");
  await page.getByLabel("With", { exact: true }).selectOption("Mix with next slot");
  await pointAt(page, 0, 0);
  await page.mouse.wheel(0, 100);
  await expect(page.getByLabel("Radius")).toHaveValue("2");
  await page.keyboard.down("Shift");
  await page.mouse.wheel(-100, 0);
  await page.keyboard.up("Shift");
  await expect(page.getByLabel("Depth")).toHaveValue("2");
  await dragOver(page, [0, 0], [3, 0]);
  const painted = after(`paint 0,-1,0 1,-1,0 2,-1,0 3,-1,0 2 2 70%${held},${next}`);
  await expect.poll(() => hashOf(page)).toBe(painted);

  await page.keyboard.press("o");
  await button(page, "Walls").click();
  await dragOver(page, [0, 3], [2, 4]);
  await page.keyboard.press("Escape"); // this stroke is given up
  await dragOver(page, [0, -4], [5, 1]);
  await page.mouse.wheel(0, -200);
  await expect(page.locator("#stroke")).toContainText(/6 . 3 . 6/);
  await page.keyboard.press("Enter");
  const built = after(`walls 0,0,-4:5,2,1 ${held}`);
  await expect.poll(() => hashOf(page)).toBe(built);

  await button(page, "History").click();
  await page.locator("#steps").getByRole("button", { name: "1. Paint" }).click();
  await expect.poll(() => hashOf(page)).toBe(painted);
  await page.locator("#steps .undone").click();
  await expect.poll(() => hashOf(page)).toBe(built);
  await page.keyboard.press("Escape");
  await expect(page.locator("#tools")).toBeHidden();
});

test("a brush shows its ghost before it changes anything", async ({ page }) => {
  await open(page, overLawn);
  const [picture, hash] = [await pictureOf(page), await hashOf(page)];
  await openTools(page);
  await page.keyboard.press("l");
  await button(page, "Lower").click();
  await pointAt(page, 0, 0);
  await expect.poll(async () => difference(await pictureOf(page), picture)).toBeGreaterThan(2);
  expect(await hashOf(page)).toBe(hash);
});

test("every tool's command gives the desktop's blocks", async ({ page }) => {
  const header = readFileSync(new URL("../../tests/support/tool_lines.h", import.meta.url), "utf8");
  const lines = [...header.matchAll(/^ {4}"(.*)",$/gm)].map(([, line = ""]) => line);
  lines.sort((a, b) => Number(b.startsWith("flood")) - Number(a.startsWith("flood"))); // the others spoil its hollow
  expect(lines.length).toBeGreaterThan(30);
  const recipe = `version = 2
    name = "Meadow"
    terms.h = "3 * sin(x / 5) * cos(z / 7)"
    terrain.solid = "y < h"
    paint = [{ block = "grass", where = "y + 1 >= h" }, { block = "dirt" }]`;
  await open(page, "#world=void");
  await drop(page, "meadow.toml", new TextEncoder().encode(recipe));
  await untilComplete(page, "Meadow");
  const save = await downloadSave(page);
  desktop("edit", save, ...lines);
  await Promise.all(lines.map((line) => ask(page, "runCommand", { line })));
  const box = "-30,-30,-30:30,40,30";
  await expect.poll(() => hashOf(page, box)).toBe(desktopHash(save, box));
});

test("a place and a rebound key last through a reload", async ({ page }) => {
  const name = "<b>Home</b>";
  await open(page, overLawn);
  await openTools(page);
  await button(page, "Places").click();
  await button(page, "Mark this place").click();
  await button(page, "Edit Place 1").click();
  await page.getByLabel("The name of Place 1").fill(name);
  await page.keyboard.press("Enter");
  await expect(button(page, `Go to ${name}`)).toHaveText(name);
  await untilSaved(page);
  await command(page, "tp 40,20,40");

  await button(page, "Menu").click();
  await button(page, "Tools Q").click();
  await page.keyboard.press("w");
  await expect(page.locator("#tool-keys-remark")).toContainText("W has another use");
  await page.keyboard.press("j");
  await page.reload();
  await untilComplete(page);
  await command(page, "tp 40,20,40");
  await page.keyboard.press("j");
  await button(page, "Places").click();
  await button(page, `Go to ${name}`).click();
  await expect.poll(async () => (await placeOf(page)).feet[2]).toBe(eye.z);
});

test("clipboards that two tabs keep under one name both last, and are pasted in another world", async ({
  page,
  context,
}) => {
  const names = async (tab: Page): Promise<string[]> =>
    ((await stateOf(tab)).clipboards ?? []).map(({ name }) => name).sort();
  const other = await context.newPage();
  await other.setViewportSize({ width: 320, height: 240 });
  await open(other, "#world=void");
  await open(page, overLawn);
  await command(page, "fill 0,0,0:1,2,1 gold");
  await command(page, "select 0,0,0:1,2,1");
  await openTools(page);
  await page.keyboard.press("Control+C");
  await button(page, "Clipboards").click();
  await button(page, "Keep the clipboard").click();
  await expect(page.locator("#clipboards img")).toHaveAttribute("src", /^data:image/);

  for (const line of ["set 0,0,0 iron", "copy 0,0,0:0,0,0", "clipboard save Clipboard 1"]) {
    await ask(other, "runCommand", { line });
  }
  await expect.poll(() => names(other)).toEqual(["Clipboard 1", "Clipboard 1 (2)"]);
  await other.close();

  await page.goto("about:blank");
  await open(page, overLawn);
  await openTools(page);
  await button(page, "Clipboards").click();
  await button(page, "Edit Clipboard 1 (2)").click();
  await button(page, "Delete").click();
  await button(page, "Paste Clipboard 1").click();
  await expect(button(page, "Place")).toBeVisible();
  await pointAt(page, 0, -2);
  await page.mouse.down();
  await page.mouse.up();
  await expect.poll(() => count(page, "gold")).toBe(12);
  await untilSaved(page);
  await page.reload();
  await expect.poll(() => names(page)).toEqual(["Clipboard 1"]);
});
