// Photo mode, and the pictures and films that it downloads.

import { execFileSync } from "node:child_process";

import { ask, stateOf } from "./browser.ts";
import { downloadBy, drop, expect, lawn, open, placeOf, test } from "./fixtures.ts";

// A still's shaders take a software renderer long to compile, and its pixels long to fill.
test.use({ viewport: { width: 400, height: 300 } });

test("photo mode downloads a film as one archive, and a picture that opens its view again", async ({ page }) => {
  const press = (name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();
  await open(page, lawn);
  await page.keyboard.press("F1");
  await expect(page.locator("#hotbar")).toBeHidden();
  await press("Picture");
  await page.getByLabel("Samples").fill("0");
  await ask(page, "usePhoto", { verb: "size", pixels: [48, 32] });
  await press("View");
  await page.getByLabel("Field of view").fill("35");
  await page.locator("#photo").getByLabel("Time").fill("204");
  const { name, bytes } = await downloadBy(page, "Save a picture");
  expect([bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual([48, 32]);

  await press("Film");
  await press("Mark this view");
  await press("Mark this view");
  await press("Render the frames");
  await expect(page.locator("#shoot-label")).toHaveText(/Frame ([2-9]|\d\d)/);
  await drop(page, name, bytes);
  await expect(page.getByText("Wait until the picture or the film is saved")).toBeVisible();
  const { path } = await downloadBy(page, "Stop");
  const listing = execFileSync("tar", ["--list", "--file", path], { encoding: "utf8" });
  expect(listing).toContain("/flight.path\n");
  expect(listing).toContain("/frame_00001.png\n");

  await press("Leave");
  await expect(page.locator("#hotbar")).toBeVisible();
  expect((await placeOf(page)).hours).toBeLessThan(16);
  await drop(page, name, bytes);
  await expect(page.locator("#photo")).toBeVisible();
  expect((await stateOf(page)).photo?.sliders[0]?.text).toBe("40°");
  expect((await placeOf(page)).hours).toBeCloseTo(17, 1);
});

test("the menu sets the weather", async ({ page }) => {
  await open(page, "#world=void");
  await page.getByRole("button", { name: "Menu" }).click();
  await page.locator("#menu").getByLabel("Weather").selectOption("rain");
  await expect.poll(async () => (await stateOf(page)).weather).toBe("rain");
});
