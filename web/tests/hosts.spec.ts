// Where the page is opened: a static host, a frame, and a browser that lacks something.

import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";

import { chromiumOptions, pageFile, pageUrl } from "./browser.ts";
import { expect, lawn, test, untilComplete } from "./fixtures.ts";

let server: Server;
let host = "";
const served: string[] = [];

test.beforeAll(async () => {
  server = createServer(({ url = "" }, response) => {
    served.push(url);
    const frame = `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="/${lawn}" width="700" height="400"></iframe>`;
    response.setHeader("Content-Type", "text/html").end(url === "/framed" ? frame : readFileSync(pageFile));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  host = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`;
});

test.afterAll(() => {
  server.close();
});

test("a plain static host is asked for the one file", async ({ page }) => {
  served.length = 0;
  await page.goto(`${host}/${lawn}`);
  await untilComplete(page, "Flat");
  expect(served).toEqual(["/"]);
});

test("a sandboxed frame plays, and says at once that it cannot store", async ({ page }) => {
  await page.goto(`${host}/framed`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#title")).toHaveText("Flat");
  await expect(frame.locator("#banner-storage")).toContainText("does not let the page store");
  await frame.getByLabel("A formula or a link").fill("y < sin(x)");
  await frame.getByRole("button", { name: "Play" }).click();
  await expect(frame.locator("#title")).not.toHaveText("Flat");
});

test("a browser without WebGL 2 gets a plain message", async ({ playwright }) => {
  const browser = await playwright.chromium.launch({
    ...chromiumOptions,
    args: ["--disable-gpu", "--disable-software-rasterizer", "--disable-webgl2"],
  });
  const page = await browser.newPage();
  await page.goto(pageUrl);
  await expect(page.getByRole("alert")).toContainText("needs WebGL 2");
  await browser.close();
});
