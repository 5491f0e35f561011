// The Export dialog.

import type { Page } from "@playwright/test";

import { pageUrl } from "./browser.ts";
import { command, downloadBy, expect, lawn, open, test, untilComplete } from "./fixtures.ts";

async function openFrom(page: Page, panel: string): Promise<void> {
  await page.getByRole("button", { name: panel }).click();
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.locator("#export")).toBeVisible();
}

async function choose(page: Page, purpose: string): Promise<void> {
  const button = page.getByRole("button", { name: purpose });
  await button.click();
  await expect(button).toHaveAttribute("aria-pressed", "true");
}

test("a bounded shape needs no selection, and downloads for each purpose", async ({ page }) => {
  await page.goto(`${pageUrl}#formula=${encodeURIComponent("x^2 + y^2 + z^2 < 400")}`);
  await untilComplete(page);
  await openFrom(page, "Share");
  await expect(page.getByRole("button", { name: "Whole shape" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#export-estimate")).toHaveText(/^About [\d,]+ triangles, [\d.]+ [kM]B$/);
  const { bytes: glb, name } = await downloadBy(page, "Download");
  expect([glb.toString("latin1", 0, 4), glb.readUInt32LE(8)]).toEqual(["glTF", glb.length]);
  await expect(page.locator("#export-outcome")).toContainText(` in ${name}`);

  await choose(page, "Printer");
  await page.getByLabel("Length, mm").fill("60");
  await expect(page.locator("#export-size")).toContainText("About 60 × 60 × 60 mm");
  expect((await downloadBy(page, "Download")).bytes.toString("latin1")).toMatch(/^PK.*3dmodel\.model/s);
  await page.getByLabel("Format").selectOption(".stl");
  const { bytes: stl } = await downloadBy(page, "Download");
  expect(stl.readUInt32LE(80)).toBeGreaterThan(1000);
  expect(stl.length).toBe(84 + 50 * stl.readUInt32LE(80));

  await choose(page, "Minecraft");
  expect((await downloadBy(page, "Download")).name).toMatch(/\.schem$/);
  await choose(page, "Heightmap");
  expect((await downloadBy(page, "Download")).bytes.toString("latin1", 1, 4)).toBe("PNG");
});

test("the box starts as the selection, and is dragged and typed", async ({ page }) => {
  await open(page, lawn);
  await command(page, "select 0,-4,0:15,3,15");
  await openFrom(page, "Menu");
  const to = page.getByLabel("To", { exact: true });
  await expect(to).toHaveValue("15,3,15");
  await untilComplete(page);

  // The box's middle is that of the picture, and the top handle is 4 blocks above it.
  const { width, height } = (await page.locator("#view").boundingBox()) ?? { width: 0, height: 0 };
  await page.mouse.move(width / 2, 0.387 * height);
  await page.mouse.down();
  await page.mouse.move(width / 2, 0.25 * height, { steps: 3 });
  await page.mouse.up();
  await expect(to).toHaveValue("15,7,15");

  await to.fill("15,3,");
  await expect(page.locator("#export-fault")).not.toBeEmpty();
  await expect(page.getByRole("button", { name: "Download" })).toBeDisabled();
  await to.fill("7,3,7");
  await expect(page.locator("#export-size")).toHaveText("8 × 8 × 8 blocks");
});

test("it takes the Studio's place until Esc", async ({ page }) => {
  await open(page, lawn);
  await openFrom(page, "Studio");
  await expect(page.locator("#studio")).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(page.locator("#export")).toBeHidden();
  await expect(page.locator("#studio")).toBeVisible();
});
