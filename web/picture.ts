// picture.ts FOLDER: takes the manual's pictures of the page, desktop.png and phone.png.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import { ask, chromiumOptions, pageUrl, stateOf } from "./tests/browser.ts";

const screens = {
  desktop: { viewport: { width: 1280, height: 780 } },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
};

const browser = await chromium.launch(chromiumOptions);
for (const [name, screen] of Object.entries(screens)) {
  const page = await browser.newPage(screen);
  await page.goto(pageUrl);
  if (name === "desktop") {
    await page.getByRole("button", { name: "Studio", exact: true }).click();
  }
  await ask(page, "chooseQuality", { name: "balanced" });
  do {
    await sleep(3000);
  } while (!(await stateOf(page)).status?.isComplete);
  await page.screenshot({ path: join(process.argv[2] ?? "", `${name}.png`), timeout: 120_000 });
  await page.close();
}
await browser.close();
