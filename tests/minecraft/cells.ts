// Boxes of blocks, and the program that lists them.

import { execFileSync } from "node:child_process";

export type Position = [x: number, y: number, z: number];
export type Box = [low: Position, high: Position];

/** The cells that are not air, by `keyOf`. A value is a block's name with its properties. */
export type Cells = Map<string, string>;

export const keyOf = (position: Position): string => position.join(" ");
export const positionOf = (key: string): Position => key.split(" ").map(Number) as Position;
export const textOf = (box: Box): string => box.join(":");

/** Visits a box with x changing fastest and y slowest, as Minecraft's files do. */
export function forEachIn([low, high]: Box, visit: (position: Position, index: number) => void): void {
  let index = 0;
  for (let y = low[1]; y <= high[1]; y++) {
    for (let z = low[2]; z <= high[2]; z++) {
      for (let x = low[0]; x <= high[0]; x++) {
        visit([x, y, z], index++);
      }
    }
  }
}

/** A state such as `oak_log[axis=y]`, with sorted properties and without Minecraft's own namespace. */
export function stateOf(name: string, properties: Record<string, unknown>): string {
  const pairs = Object.entries(properties).map(([property, value]) => `${property}=${String(value)}`);
  return name.replace(/^minecraft:/, "") + (pairs.length > 0 ? `[${pairs.sort().join(",")}]` : "");
}

export function partsOf(state: string): { name: string; properties: Record<string, string> } {
  const [name = "", ...pairs] = state.split(/[[,\]]/).filter((word) => word !== "");
  return { name, properties: Object.fromEntries(pairs.map((pair) => pair.split("=") as [string, string])) };
}

/** Runs the program that the variable FIELDSTONE names, and returns what it prints. */
export function fieldstone(words: string[], input = ""): string {
  return execFileSync(process.env["FIELDSTONE"] ?? "fieldstone", words, {
    encoding: "utf8",
    input,
    maxBuffer: 1 << 28,
  });
}

export function probe(world: string, box: Box): Cells {
  const lines = fieldstone(["probe", world, "--box", textOf(box), "--list"]).trim();
  return new Map(lines.split("\n").map((line) => line.split(/ (?=\S+$)/) as [string, string]));
}
