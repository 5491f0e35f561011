// Playing on a phone, either way up.

import type { CDPSession, Page } from "@playwright/test";

import type { Pair } from "../src/protocol.ts";
import { ask, stateOf } from "./browser.ts";
import { count, expect, lawn, lawnBox, open, placeOf, test, untilComplete } from "./fixtures.ts";

async function touch(
  session: CDPSession,
  type: "touchStart" | "touchMove" | "touchEnd",
  ...points: Pair[]
): Promise<void> {
  await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}

/** A finger that is lifted in motion makes a fling, and Chromium then takes the next tap only to stop that. */
async function rest(page: Page): Promise<void> {
  await page.waitForTimeout(300);
}

async function middleOf(page: Page, selector: string): Promise<Pair> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** The controls that reach past the screen, are too small for a finger, or lie on each other. */
function faultsOfLayout(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const controls = [...document.querySelectorAll("#stage :is(button, textarea, #stick)")]
      .filter((element) => element.checkVisibility())
      .map((element) => ({ name: element.id || element.ariaLabel, box: element.getBoundingClientRect() }));
    const meet = (a: DOMRect, b: DOMRect): boolean =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return controls
      .filter(
        ({ box }) =>
          box.left < 0 ||
          box.top < 0 ||
          box.right > innerWidth ||
          box.bottom > innerHeight ||
          Math.min(box.width, box.height) < 36 ||
          controls.some((other) => other.box !== box && meet(box, other.box)),
      )
      .map(({ name }) => name ?? "a control");
  });
}

for (const [way, width, height] of [
  ["upright", 390, 844],
  ["on its side", 844, 390],
] as const) {
  test.describe(`a phone ${way}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });
    const [x, y] = [width / 2, height / 2];

    test("chooses a material and a shape, and opens the door that it has placed", async ({ page }) => {
      const doors = async (): Promise<string> =>
        Object.keys((await ask(page, "probe", { box: lawnBox })).blocks)
          .filter((name) => name.startsWith("gold_door"))
          .map((name) => (name.includes("open=true") ? "open" : "shut"))
          .join();
      await open(page, lawn);
      await page.getByRole("button", { name: "All blocks" }).tap();
      await page.getByLabel("Search the blocks").fill("gold");
      await expect(page.locator("#found button")).toHaveCount(1);
      await page.locator("#found button").tap();
      await page.getByRole("group", { name: "Shapes" }).getByRole("button", { name: "gold door" }).tap();
      await expect(page.locator("#hotbar").getByRole("button", { name: "gold door", pressed: true })).toBeVisible();

      await page.touchscreen.tap(x, y);
      await expect.poll(doors).toBe("shut,shut");
      await page.touchscreen.tap(x, y);
      await expect.poll(doors).toBe("open,open");
    });

    test("builds, looks, walks and flies", async ({ page, context }) => {
      await open(page, lawn);
      const session = await context.newCDPSession(page);
      expect(await faultsOfLayout(page)).toEqual([]);

      await page.getByRole("button", { name: "bricks" }).tap();
      await page.touchscreen.tap(x + 40, y);
      await expect.poll(() => count(page, "bricks")).toBe(1);
      await touch(session, "touchStart", [x + 40, y]);
      await expect.poll(() => count(page, "bricks")).toBe(0);
      await touch(session, "touchEnd");

      // One thumb on the stick, and the other looking around.
      const stick = await middleOf(page, "#stick");
      const pulled: Pair = [stick[0], stick[1] + 45];
      await touch(session, "touchStart", pulled);
      await touch(session, "touchStart", pulled, [x, y]);
      await touch(session, "touchMove", pulled, [x + 30, y]);
      await touch(session, "touchMove", pulled, [x + 60, y]);
      await expect.poll(async () => (await placeOf(page)).yaw).toBeGreaterThan(5);
      await expect.poll(async () => (await placeOf(page)).feet[2]).toBeGreaterThan(3);
      await touch(session, "touchEnd");

      await touch(session, "touchStart", await middleOf(page, "#rise"));
      await expect.poll(async () => (await placeOf(page)).feet[1], { intervals: [50] }).toBeGreaterThan(0.3);
      await touch(session, "touchEnd");
      await page.getByRole("button", { name: "Fly" }).tap();
      await expect(page.getByRole("button", { name: "Sink" })).toBeVisible();
      await touch(session, "touchStart", await middleOf(page, "#rise"));
      await expect.poll(async () => (await placeOf(page)).feet[1]).toBeGreaterThan(5);
      await touch(session, "touchEnd");
      expect(await faultsOfLayout(page)).toEqual([]);
    });

    test("drags out a box with one finger, looks with two, and gives the height with buttons", async ({
      page,
      context,
    }) => {
      await open(page, lawn);
      const session = await context.newCDPSession(page);
      await page.getByRole("button", { name: "bricks" }).tap();
      await page.getByRole("button", { name: "Tools", exact: true }).tap();
      await expect(page.getByRole("button", { name: "Box", pressed: true })).toBeVisible();
      const { height: barHeight = 0, width: barWidth = 0 } = (await page.locator("#tools").boundingBox()) ?? {};
      expect(barWidth * barHeight).toBeLessThan(0.15 * width * height);

      await touch(session, "touchStart", [x - 90, y]);
      await touch(session, "touchMove", [x, y]);
      await touch(session, "touchMove", [x + 90, y]);
      await rest(page);
      await touch(session, "touchEnd");
      await expect(page.locator("#stroke")).toContainText("height: 3 × 1 × 1");
      await page.getByRole("button", { name: "More" }).tap();
      await expect(page.locator("#stroke")).toContainText("3 × 2 × 1");
      await page.getByRole("button", { name: "More" }).tap();
      await expect(page.locator("#stroke")).toContainText("3 × 3 × 1");
      await touch(session, "touchStart", [x, y], [x + 60, y]);
      await touch(session, "touchMove", [x + 40, y], [x + 100, y]);
      await rest(page);
      await touch(session, "touchEnd");
      await expect.poll(async () => (await placeOf(page)).yaw).toBeGreaterThan(5);
      expect(await count(page, "bricks")).toBe(0);
      await page.getByRole("button", { name: "Done" }).tap();
      await expect.poll(() => count(page, "bricks")).toBe(9);
      await expect(page.getByRole("button", { name: "Done" })).toBeHidden();
    });

    test("pinches the relief, and opens the Studio", async ({ page, context }) => {
      await open(page, lawn);
      const session = await context.newCDPSession(page);
      await page.getByRole("button", { name: "Relief" }).tap();
      await expect(page.getByLabel("Rotate")).toBeVisible();
      await untilComplete(page);
      const distance = async (): Promise<number> => (await stateOf(page)).relief?.distance ?? 0;
      const before = await distance();
      await touch(session, "touchStart", [x - 30, y], [x + 30, y]);
      await touch(session, "touchMove", [x - 90, y], [x + 90, y]);
      await touch(session, "touchEnd");
      await expect.poll(distance).toBeLessThan(0.7 * before);

      await page.getByRole("button", { name: "Studio", exact: true }).tap();
      await expect(page.getByLabel("The recipe")).toBeInViewport();
      await expect(page.locator("#view")).toBeInViewport({ ratio: 1 });
    });
  });
}
