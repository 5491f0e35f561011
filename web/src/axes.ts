import type { Pair } from "./protocol.ts";

/** Adds pairs of axes, such as those of the keys and of the stick, and keeps each sum from -1 to 1. */
export function sumOfAxes(pairs: (Pair | undefined)[]): Pair {
  const sum = (axis: 0 | 1): number => pairs.reduce((total, pair) => total + (pair?.[axis] ?? 0), 0);
  return [Math.max(-1, Math.min(1, sum(0))), Math.max(-1, Math.min(1, sum(1)))];
}
