// Photo mode, and the pictures and films that it downloads.

import { execFileSync } from "node:child_process";

import { ask, stateOf } from "./browser.ts";
import { downloadBy, drop, expect, lawn, open, placeOf, test, untilComplete } from "./fixtures.ts";

test("a photo has its own time and lens, and opens its view when it is dropped on the page", async ({ page }) => {
  await open(page, lawn);
  await page.keyboard.press("F1");
  await expect(page.locator("#hotbar")).toBeHidden();
  await page.getByLabel("Field of view").fill("35");
  await page.locator("#photo").getByLabel("Time").fill("204");
  await page.getByRole("button", { name: "Picture", exact: true }).click();
  await page.getByLabel("Samples").fill("1");
  await ask(page, "usePhoto", { verb: "size", pixels: [96, 64] });
  const { name, bytes } = await downloadBy(page, "Save a picture");
  expect([bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual([96, 64]);
  await page.getByRole("button", { name: "Leave", exact: true }).click();
  await expect(page.locator("#hotbar")).toBeVisible();
  expect((await placeOf(page)).hours).toBeLessThan(12);

  await drop(page, name, bytes);
  await expect(page.getByLabel("Field of view")).toHaveAttribute("aria-valuetext", "40°");
  await untilComplete(page);
  expect((await placeOf(page)).hours).toBeCloseTo(17, 1);
});

test("a film comes as one archive, and the menu sets the weather", async ({ page }) => {
  await open(page, lawn);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.locator("#menu").getByLabel("Weather").selectOption("rain");
  await expect.poll(async () => (await stateOf(page)).weather).toBe("rain");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Photo", exact: true }).click();
  await page.getByRole("button", { name: "Picture", exact: true }).click();
  await page.getByLabel("Samples").fill("0");
  await ask(page, "usePhoto", { verb: "size", pixels: [32, 18] });
  await page.getByRole("button", { name: "Film" }).click();
  await page.getByRole("button", { name: "Mark this view" }).dblclick();
  await page.getByRole("button", { name: "Render the frames" }).click();
  await expect(page.locator("#shoot-label")).toHaveText(/Frame ([3-9]|\d\d)/);
  const { path } = await downloadBy(page, "Stop");
  const listing = execFileSync("tar", ["--list", "--file", path], { encoding: "utf8" });
  expect(listing).toContain("/flight.path\n");
  expect(listing).toContain("/frame_00002.png\n");
});
