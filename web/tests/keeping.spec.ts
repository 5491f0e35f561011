// Work is kept: in the browser, and as files.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

import { ask, desktop, desktopHash, pageUrl, stateOf } from "./browser.ts";
import {
  command,
  count,
  downloadBy,
  drop,
  expect,
  lawn,
  lawnBox,
  open,
  placeOf,
  test,
  untilComplete,
  untilSaved,
} from "./fixtures.ts";

test("a building, its history and the view outlast a reload and a closed tab", async ({ page, context }) => {
  await open(page, lawn);
  await command(page, "fill -1,0,-5:1,2,-5 gold");
  await command(page, "set 3,0,-5 marble");
  await command(page, "tp 5,0,5");
  await untilSaved(page);
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toContain("5.5");

  await page.reload();
  await untilComplete(page);
  expect([await count(page, "gold"), await count(page, "marble")]).toEqual([9, 1]);
  expect((await placeOf(page)).feet[0]).toBe(5.5);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("#transcript")).toContainText("undo: set");
  await untilSaved(page);
  await page.close();

  const later = await context.newPage();
  await open(later, "");
  expect([await count(later, "gold"), await count(later, "marble")]).toEqual([9, 0]);
});

test("a tab that closes right after a click asks first, and one whose work is stored does not", async ({ page }) => {
  const asks = (key: string): Promise<boolean> =>
    page.evaluate((key) => {
      dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true }));
      return !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    }, key);
  await open(page, lawn);
  await command(page, "set 0,0,-3 gold");
  await untilSaved(page);
  expect([await asks("a"), await asks("z")]).toEqual([false, true]);
});

test("two tabs that build in one world each keep their work", async ({ page, context }) => {
  await open(page, lawn);
  await command(page, "set 0,0,-3 bricks");
  await untilSaved(page);
  const other = await context.newPage();
  await open(other, "");
  await command(other, "set 1,0,-3 gold");
  await untilSaved(other);
  await page.bringToFront();
  await command(page, "set 2,0,-3 marble");
  await expect(page.locator("#notice")).toContainText("Another tab");

  for (const [tab, expected] of [
    [page, [1, 0, 1]],
    [other, [1, 1, 0]],
  ] as const) {
    await tab.bringToFront();
    await tab.reload();
    await untilComplete(tab);
    expect([await count(tab, "bricks"), await count(tab, "gold"), await count(tab, "marble")]).toEqual(expected);
  }
  await other.getByRole("button", { name: "Worlds" }).click();
  await expect(other.locator("#stored li")).toHaveCount(2);
  other.once("dialog", (dialog) => void dialog.accept());
  await other.getByRole("button", { name: "Delete Flat (copy)" }).click();
  await expect(other.locator("#stored li")).toHaveCount(1);
});

test("storage that fills up is reported, and the work is stored once there is room", async ({ page }) => {
  await open(page, lawn);
  const makeRoom = await page.evaluateHandle(() => {
    const put: unknown = Reflect.get(IDBObjectStore.prototype, "put");
    IDBObjectStore.prototype.put = (): never => {
      throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    };
    return (): boolean => Reflect.set(IDBObjectStore.prototype, "put", put);
  });
  await command(page, "set 0,0,-3 gold");
  await expect(page.locator("#banner-storage")).toContainText("quota");
  await expect(page.locator("#saved")).toHaveText("Not saved");
  expect(desktop("probe", (await downloadBy(page, "Download the save")).path, "--box=0,0,-3:0,0,-3")).toContain("gold");

  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("button", { name: "Stay" }).click();
  expect(await count(page, "gold")).toBe(1);

  await makeRoom.evaluate((restore) => restore());
  await untilSaved(page);
  await expect(page.locator("#banner-storage")).toHaveCount(0);
});

test("a text is stored as it is typed, before it has compiled", async ({ page }) => {
  await open(page, lawn);
  await page.keyboard.press("t");
  await page.getByLabel("The recipe").fill('version = 2\nterrain.solid = "y < 0"\npaint = [{ block = "gold" }]');
  await untilSaved(page);
  await page.reload();
  await untilComplete(page);
  await expect.poll(() => count(page, "gold")).toBe(25 * 25 * 4);
});

test("a tab that is hidden while the next world opens keeps the last one as it was", async ({ page }) => {
  await open(page, lawn);
  await command(page, "set 0,0,-3 gold");
  await untilSaved(page);
  await page.evaluate(() => {
    const engine = window.fieldstone;
    const send = engine.send.bind(engine);
    engine.send = (message): void => {
      send(message);
      if (message.type === "request" && message.name === "openWorld") {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        Reflect.deleteProperty(document, "hidden");
      }
    };
    location.hash = "#world=void";
  });
  await untilComplete(page, "Void");
  await page.goBack();
  await untilComplete(page, "Flat");
  expect(await count(page, "gold")).toBe(1);
});

test("quick presses of Back leave each entry of the history its own world", async ({ page }) => {
  await open(page, lawn);
  await command(page, "set 0,0,-3 gold");
  await untilSaved(page);
  await page.goto(`${pageUrl}#world=flat&seed=2`);
  await expect(page.locator("#saved")).toHaveText("");
  await expect(page.locator("#transcript")).toBeEmpty(); // until its first frame, the last world's answers show
  await command(page, "set 0,0,-3 marble");
  await untilSaved(page);
  await page.goto(`${pageUrl}#world=void`);
  await untilComplete(page, "Void");
  await page.evaluate(() => {
    addEventListener("popstate", history.back.bind(history), { once: true });
    history.back();
  });
  await expect.poll(() => count(page, "gold")).toBe(1);
  await untilComplete(page);
  await page.reload();
  await untilComplete(page);
  expect([await count(page, "gold"), await count(page, "marble")]).toEqual([1, 0]);
});

test("a save goes to the desktop program and back", async ({ page }) => {
  await open(page, lawn);
  await command(page, "fill -1,0,-5:1,2,-5 gold");
  await page.getByRole("button", { name: "Share" }).click();
  const { name, path } = await downloadBy(page, "Save (.fsw)");
  expect(name).toBe("flat.fsw");
  expect(desktop("check", path)).toContain("ok");
  expect(desktopHash(path, lawnBox)).toBe((await ask(page, "probe", { box: lawnBox })).hash);

  desktop("edit", path, "sphere 5,3,-5 2 marble");
  await drop(page, name, readFileSync(path));
  await expect.poll(async () => (await ask(page, "probe", { box: lawnBox })).hash).toBe(desktopHash(path, lawnBox));
  await untilSaved(page);
  await page.reload();
  await untilComplete(page);
  expect((await ask(page, "probe", { box: lawnBox })).hash).toBe(desktopHash(path, lawnBox));
});

test("a save of the first release opens", async ({ page }) => {
  const save = new URL("../../tests/fixtures/version-1-history.fsw", import.meta.url).pathname;
  const copy = test.info().outputPath("old.fsw");
  copyFileSync(save, copy);
  await open(page, "#world=void");
  await drop(page, "old.fsw", readFileSync(save));
  await untilSaved(page);
  const box = "-40,-40,-40:40,80,40";
  expect((await ask(page, "probe", { box })).hash).toBe(desktopHash(copy, box));
});

test("a dropped model is placed, a heightmap becomes a world, and a broken file says why", async ({ page }) => {
  const [model, map] = [test.info().outputPath("ball.vox"), test.info().outputPath("hills.png")];
  desktop("export", "--formula", "x^2 + y^2 + z^2 < 9", "--box=-3,-3,-3:2,2,2", "-o", model);
  desktop("map", "island", "--heightmap", "--box=-64,0,-64:63,127,63", "-o", map);
  await open(page, lawn);
  const { hash } = await ask(page, "probe", { box: lawnBox });
  await drop(page, "ball.vox", readFileSync(model));
  await page.getByRole("button", { name: "Mirror", exact: true }).click();
  await page.getByRole("button", { name: "Place", exact: true }).click();
  await untilSaved(page);
  expect((await ask(page, "probe", { box: lawnBox })).hash).not.toBe(hash);

  await drop(page, "broken.fsw", new Uint8Array(200));
  await expect(page.locator("#banner-error")).toContainText("not a Fieldstone save");
  expect((await stateOf(page)).recipe?.title).toBe("Flat");

  await drop(page, "hills.png", readFileSync(map));
  const box = "-30,0,-30:30,90,30";
  await expect.poll(async () => (await ask(page, "probe", { box })).hash).toBe(desktopHash(map, box));
  await untilSaved(page);
});

test("files of 256 MiB together are read, and one more byte is refused", async ({ page }) => {
  await open(page, lawn);
  for (const [more, answer] of [
    [1, "up to 256 MiB"],
    [0, "not a Fieldstone save"],
  ] as const) {
    const dataTransfer = await page.evaluateHandle((more) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(255 << 20)], "zeros.fsw"));
      transfer.items.add(new File([new Uint8Array((1 << 20) + more)], "zeros.png"));
      return transfer;
    }, more);
    await page.locator("#view").dispatchEvent("drop", { dataTransfer });
    await expect(page.locator("#banner-error")).toContainText(answer);
  }
  expect((await stateOf(page)).recipe?.title).toBe("Flat");
});

test("a dropped GeoTIFF, and an .hgt with holes, give the desktop's blocks", async ({ page }) => {
  const [tiff, hgt] = [test.info().outputPath("hills.tif"), test.info().outputPath("N46E007.hgt")];
  desktop("map", "island", "--heightmap", "--box=-64,0,-64:63,127,63", "-o", tiff);
  const side = 121;
  const heights = Buffer.alloc(2 * side * side);
  for (let i = 0; i < side * side; i++) {
    heights.writeInt16BE(i % 7 < 3 ? -32768 : 500 + ((i * 7919) % 3000), 2 * i);
  }
  writeFileSync(hgt, heights);
  await open(page, lawn);
  const box = "0,0,0:63,127,63";
  for (const file of [tiff, hgt]) {
    await drop(page, basename(file), readFileSync(file));
    await expect.poll(async () => (await ask(page, "probe", { box })).hash).toBe(desktopHash(file, box));
    await untilSaved(page);
  }
});

test("a picture and the recipe download", async ({ page }) => {
  await page.goto(`${pageUrl}#formula=${encodeURIComponent("x^2 + y^2 + z^2 < 400")}`);
  await untilComplete(page);
  await page.getByRole("button", { name: "Share" }).click();
  const { bytes: png } = await downloadBy(page, "Picture");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 800, 450]);
  expect(desktop("check", (await downloadBy(page, "Recipe")).path)).toContain("ok");
});
