// Sound, as it reaches the browser's output.

import { expect, lawn, open, test, untilComplete } from "./fixtures.ts";

declare global {
  interface Window {
    loudestSample: number;
  }
}

test("steps sound once a key has been pressed, and the volume is remembered", async ({ page }) => {
  await page.addInitScript(() => {
    window.loudestSample = 0;
    // An analyser takes the place of the speakers.
    Object.defineProperty(AudioContext.prototype, "destination", {
      get(this: AudioContext) {
        const analyser = new AnalyserNode(this, { fftSize: 32_768 });
        const samples = new Float32Array(analyser.fftSize);
        setInterval(() => {
          analyser.getFloatTimeDomainData(samples);
          window.loudestSample = samples.reduce((most, sample) => Math.max(most, sample), window.loudestSample);
        }, 100);
        return analyser;
      },
    });
  });
  const loudest = (): Promise<number> => page.evaluate(() => window.loudestSample);
  await open(page, lawn);
  expect(await loudest()).toBe(0);
  await page.locator("#view").focus();
  await page.keyboard.down("w");
  await expect.poll(loudest).toBeGreaterThan(0.03);
  await page.keyboard.up("w");
  expect(await loudest()).toBeLessThan(0.7);

  await page.locator("#open-menu").click();
  await page.getByLabel("Volume").fill("35");
  await page.reload();
  await untilComplete(page);
  await page.locator("#open-menu").click();
  await expect(page.getByLabel("Volume")).toHaveValue("35");
  await expect(page.locator("#volume-text")).toHaveText("35%");
});
