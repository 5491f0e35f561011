// bench.ts [FLIGHT_SECONDS]: measures the page in Chromium with its software renderer, beside the desktop program.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { type Browser, chromium, type Page } from "@playwright/test";

import { ask, chromiumOptions, desktop, pageUrl, stateOf } from "./tests/browser.ts";

const flightSeconds = Number(process.argv[2] ?? 180);
const viewport = { width: 1280, height: 720 };

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

function report(work: string, result: string, target = ""): void {
  console.log(`| ${work} | ${result} | ${target} |`);
}

function secondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** Each measurement gets a new browser, which has compiled nothing yet. */
async function inNewBrowser<Result>(
  link: string,
  work: (page: Page, browser: Browser) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch(chromiumOptions);
  const page = await browser.newPage({ viewport });
  await sleep(1500); // the browser's own start would compete for the processors
  await page.goto(pageUrl + link);
  while ((await ask(page, "measure", {})).firstTerrainAt === 0) {
    await sleep(250);
  }
  const result = await work(page, browser);
  await browser.close();
  return result;
}

/** The page draws nothing while it counts, and the desktop's start is taken off. */
async function measureGeneration(page: Page): Promise<void> {
  const text = desktop("worlds", "overworld");
  const box = "-512,-128,-512:511,127,511";
  const onDesktop = (corners: string): number =>
    secondsOf(() => desktop("probe", "overworld", "--threads=1", `--box=${corners}`));
  const [native, web]: [number[], number[]] = [[], []];
  await page.setViewportSize({ width: 16, height: 16 });
  for (let run = 0; run < 5; ++run) {
    native.push(onDesktop(box) - onDesktop("0,0,0:0,0,0"));
    web.push((await ask(page, "probeRecipe", { text, box, simd: "auto" })).seconds);
  }
  const speed = (seconds: number[]): string => `${((1024 * 256 * 1024) / 1e6 / median(seconds)).toFixed(0)} M blocks/s`;
  report("Generating, on one native thread", speed(native));
  report("The same in the page", `${speed(web)}, ${(median(native) / median(web)).toFixed(2)} of that`, "0.4");
}

async function measureStart(): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < 5; ++run) {
    const sinceOpening = async (page: Page): Promise<number> =>
      (await ask(page, "measure", {})).firstTerrainAt - (await page.evaluate(() => performance.timeOrigin));
    times.push(await inNewBrowser("", sinceOpening));
  }
  report("From opening the file to the island's first terrain", `${(median(times) / 1000).toFixed(2)} s`, "2 s");
}

/** The proportional set size of the largest process of a type, in MiB. */
async function memoryOf(browser: Browser, type: string): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const sizes = processInfo
    .filter((process) => process.type === type)
    .map(({ id }) => Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${String(id)}/smaps_rollup`, "utf8"))?.[1]));
  return Math.round(Math.max(...sizes) / 1024);
}

async function measureFlight(page: Page, browser: Browser): Promise<void> {
  const longTasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  const first = await ask(page, "measure", {});
  await page.keyboard.down("Shift");
  await page.keyboard.down("w");
  const samples: Record<"heap" | "renderer" | "GPU", number[]> = { heap: [], renderer: [], GPU: [] };
  for (let sixth = 0; sixth < 6; ++sixth) {
    await sleep((1000 * flightSeconds) / 6);
    samples.heap.push((await ask(page, "measure", {})).heapBytes >> 20);
    samples.renderer.push(await memoryOf(browser, "renderer"));
    samples.GPU.push(await memoryOf(browser, "GPU"));
  }
  const [{ frames }, { feet }, { status }] = [
    await ask(page, "measure", {}),
    await ask(page, "place", {}),
    await stateOf(page),
  ];
  const rate = ((frames - first.frames) / flightSeconds).toFixed(1);
  report(
    `A flight of ${Math.hypot(feet[0], feet[2]).toFixed(0)} blocks`,
    `${rate} frames/s at a density of ${String(status?.density)}`,
  );
  report("Tasks over 50 ms on the main thread", (await longTasks.jsonValue()).join(", ") || "none", "none");
  report("The page's process, at each sixth of the flight", `${samples.renderer.join(", ")} MiB`, "400 MiB, and flat");
  report("Of that, the engine's heap", `${samples.heap.join(", ")} MiB`);
  report("The process of the software renderer", `${samples.GPU.join(", ")} MiB`);
}

console.log("| Work | Result | Target |\n|---|---|---|");
await inNewBrowser("#world=flat", measureGeneration);
await measureStart();
await inNewBrowser("#world=overworld&at=0,150,0&look=60,-12", measureFlight);
