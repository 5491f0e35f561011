// The browser, the page and the desktop program that the tests and the benchmark use.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { LaunchOptions, Page } from "@playwright/test";

import type { Requests, State } from "../src/protocol.ts";

const built = (path: string): string => join(import.meta.dirname, "../../build", path);

export const pageFile = built("web/index.html");
export const pageUrl = pathToFileURL(pageFile).href;

export const chromiumOptions = {
  executablePath: process.env["CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-audio-output"],
} satisfies LaunchOptions;

/** Runs a program of the release build, and returns what it prints. */
export function run(program: string, ...words: string[]): string {
  return execFileSync(built(`release/${program}`), words, { encoding: "utf8", stdio: "pipe" }).trim();
}

export function desktop(...words: string[]): string {
  return run("fieldstone", ...words);
}

export function desktopHash(world: string, box: string): string {
  return (JSON.parse(desktop("probe", world, `--box=${box}`, "--json")) as { hash: string }).hash;
}

export function ask<Name extends keyof Requests>(
  page: Page,
  name: Name,
  given: Requests[Name][0],
): Promise<Requests[Name][1]> {
  const call: [string, unknown] = [name, given];
  return page.evaluate(([name, given]) => window.fieldstone.request(name as never, given as never), call);
}

export function stateOf(page: Page): Promise<Partial<State>> {
  return page.evaluate(() => ("fieldstone" in window ? window.fieldstone.state : {}));
}
