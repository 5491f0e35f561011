import { defineConfig } from "@playwright/test";

import { chromiumOptions } from "./tests/browser.ts";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-tests",
  reporter: "list",
  // The software renderer takes every processor.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: chromiumOptions, viewport: { width: 800, height: 450 } },
});
