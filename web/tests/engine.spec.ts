// The engine in the page is the desktop's: the same blocks and the same pictures.

import { ask, desktop, desktopHash, pageUrl, run, stateOf } from "./browser.ts";
import { command, desktopPicture, difference, expect, lawn, open, pictureOf, test, untilComplete } from "./fixtures.ts";

test("the golden hashes hold, with and without SIMD", async ({ page }) => {
  await open(page, "#world=void");
  const goldens = JSON.parse(run("tests/print_goldens")) as { text: string; box: string; hash: string }[];
  expect(goldens.length).toBeGreaterThan(10);
  for (const simd of ["wasm", "portable"]) {
    for (const { text, box, hash } of goldens) {
      expect((await ask(page, "probeRecipe", { text, simd, box })).hash, text).toBe(hash);
    }
  }
});

test("every built-in world opens from the gallery, with the desktop's blocks", async ({ page }) => {
  await open(page, "#world=void");
  const box = "-40,-40,-40:39,79,39";
  for (const { name, title } of await ask(page, "worlds", {})) {
    await page.getByRole("button", { name: "Worlds" }).click();
    const card = page.locator("#built-in button", { has: page.getByText(title, { exact: true }) });
    await expect(card.locator("img")).toHaveAttribute("src", /^data:image/);
    await card.click();
    await expect(page).toHaveURL(`${pageUrl}#world=${name}`);
    expect((await ask(page, "probe", { box })).hash, name).toBe(desktopHash(name, box));
  }
});

for (const quality of ["fast", "balanced"]) {
  test(`a ${quality} picture with water, glass and shapes is the desktop's, from above and below`, async ({ page }) => {
    await page.setViewportSize({ width: 480, height: 270 });
    await open(page, "#world=flat&at=0,7,14&look=0,-22&time=15:00");
    await ask(page, "chooseQuality", { name: quality });
    await command(page, "fill -8,-5,-6:8,-1,8 water");
    await command(page, "fill -4,-3,2:4,4,2 red_glass");
    await command(page, "fill -12,0,-4:-5,3,6 bricks_slope[facing=west]");
    await command(page, "fill 5,-2,0:9,3,5 blue_glass_fence[waterlogged=true]");
    for (const place of ["0,6,13", "0,-4,7"]) {
      await command(page, `tp ${place}`);
      await untilComplete(page);
      const { fragment } = await ask(page, "makeLink", { isWhole: true });
      const expected = await desktopPicture(page, (file) =>
        desktop("shot", fragment, "--size=480x270", "--view=4096", `--quality=${quality}`, "-o", file),
      );
      await expect.poll(async () => difference(await pictureOf(page), expected)).toBeLessThan(5);
    }
    expect((await stateOf(page)).status?.quality).toBe(quality);
  });
}

test("a lost context is restored, with the same picture", async ({ page }) => {
  await open(page, lawn);
  await command(page, "fill -2,0,-4:2,2,-4 bricks");
  await untilComplete(page);
  const before = await pictureOf(page);
  const [worker] = page.workers();
  // The worker's context is private, so it is caught as it draws, and lost in the middle of a frame.
  const extension = await worker?.evaluateHandle(
    () =>
      new Promise<WEBGL_lose_context | null>((resolve) => {
        const { prototype } = WebGL2RenderingContext;
        const clear: unknown = Reflect.get(prototype, "clear");
        prototype.clear = function (this: WebGL2RenderingContext): void {
          Reflect.set(prototype, "clear", clear);
          const found = this.getExtension("WEBGL_lose_context");
          found?.loseContext();
          resolve(found);
        };
      }),
  );
  await expect(page.getByRole("alert").filter({ hasText: "graphics device" })).toBeVisible();
  await extension?.evaluate((it) => it?.restoreContext());
  await expect(page.locator("#banner-graphics")).toHaveCount(0);
  const { frames } = await ask(page, "measure", {});
  await expect.poll(async () => (await ask(page, "measure", {})).frames).toBeGreaterThan(frames + 2);
  await expect.poll(async () => difference(await pictureOf(page), before)).toBeLessThan(5);
});
