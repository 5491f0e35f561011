// Links between pages, and between the page and the desktop program.

import { ask, desktop, desktopHash, pageUrl, stateOf } from "./browser.ts";
import {
  command,
  count,
  difference,
  expect,
  lawn,
  lawnBox,
  open,
  pictureOf,
  placeOf,
  test,
  untilComplete,
  untilSaved,
  watchForFaults,
} from "./fixtures.ts";

test("a shared link gives the same view in a fresh profile, and the same blocks on the desktop", async ({
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "#world=flat&at=7.5,6,9.5&look=-40,-25&time=17:00&season=autumn&seed=99");
  await command(page, "sphere 0,2,0 3 #ff2040");
  await untilComplete(page);
  const [picture, place, { hash }] = [
    await pictureOf(page),
    await placeOf(page),
    await ask(page, "probe", { box: lawnBox }),
  ];
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.close();

  const fresh = await browser.newContext();
  const faults = watchForFaults(fresh);
  const other = await fresh.newPage();
  await other.goto(link);
  await untilComplete(other);
  const { feet, yaw, pitch, season, hours } = await placeOf(other);
  expect({ feet, yaw, pitch, season }).toEqual({ feet: place.feet, yaw: -40, pitch: -25, season: "autumn" });
  expect(hours).toBeCloseTo(place.hours, 0);
  expect((await stateOf(other)).recipe?.seed).toBe("99");
  expect((await ask(other, "probe", { box: lawnBox })).hash).toBe(hash);
  await expect.poll(async () => difference(await pictureOf(other), picture)).toBeLessThan(8);
  await expect(other.locator("#saved")).toHaveText("");
  expect(faults).toEqual([]);
  await fresh.close();

  expect(desktopHash(link, lawnBox)).toBe(hash);
});

test("a link that the desktop has made opens, and its buildings outlast a new seed and a reload", async ({ page }) => {
  const save = test.info().outputPath("hut.fsw");
  desktop("new", save, "--from", "flat");
  desktop("edit", save, "fill -2,0,-6:2,3,-4 gold");
  await page.goto(desktop("link", save, "--page", pageUrl));
  await untilComplete(page);
  expect(await count(page, "gold")).toBe(60);
  await ask(page, "setSeed", { text: "12" });
  await expect(page).toHaveURL(/seed=12/);
  await untilSaved(page);
  await page.reload();
  await untilComplete(page);
  expect([await count(page, "gold"), (await stateOf(page)).recipe?.seed]).toEqual([60, "12"]);
});

test("buildings that do not fit are said to be left out, and the save is offered", async ({ page }) => {
  await open(page, lawn);
  await command(page, "sculpt 100,0,100:195,63,195 stone hash(x, y, z) < 0.5");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.locator("#link-remark")).toContainText("does not fit");
  await expect(page.getByRole("button", { name: "Save (.fsw)" })).toHaveClass(/main/);
  expect(desktopHash(await page.getByLabel("The link").inputValue(), "100,0,100:120,9,120")).toBe(
    desktopHash("flat", "100,0,100:120,9,120"),
  );
});

test("a link never replaces stored work, which is offered beside it", async ({ page, context }) => {
  await open(page, lawn);
  await command(page, "set 0,0,-3 gold");
  await untilSaved(page);
  await page.close();

  const again = await context.newPage();
  await open(again, lawn);
  expect(await count(again, "gold")).toBe(0);
  await command(again, "set 1,0,-3 marble");
  await untilSaved(again);
  await again.getByRole("button", { name: "Go on with that" }).click();
  await expect.poll(() => count(again, "gold")).toBe(1);
  expect(await count(again, "marble")).toBe(0);
  await again.goBack();
  await expect.poll(() => count(again, "marble")).toBe(1);
});

test("a bad link gets its reason, as text", async ({ page }) => {
  const reasons = {
    "#formula=%3Cimg%20src%3Dx%3E": "<img src=x>",
    "#v=7&data=AAAA": "newer Fieldstone",
    [desktop("link", "flat").slice(0, -9)]: "cut off",
    [`#formula=${"x+".repeat(16_000)}1`]: "32,000 characters",
  };
  await open(page, "#world=void");
  for (const [link, reason] of Object.entries(reasons)) {
    await page.goto(pageUrl + link);
    await expect(page.locator("#banner-error")).toContainText(reason);
    await expect(page.locator("#banner-error img")).toHaveCount(0);
  }
  await page.goBack();
  await expect(page.locator("#banner-error")).toContainText("cut off");
});
