// What a world should hold, worked out from minecraft-data.

import assert from "node:assert/strict";

import { NbtType } from "deepslate/nbt";
import minecraftData from "minecraft-data";

import { type Box, type Cells, forEachIn, keyOf, partsOf, type Position, positionOf } from "./cells.ts";
import { boxOfSection, sectionsOf, unpacked, type World } from "./readers.ts";

export type Block = minecraftData.IndexedBlock;
type Property = NonNullable<Block["states"]>[number];

export const versionOf = (world: World): string => world.level.getCompound("Version").getString("Name");

export function valuesOf(property: Property): string[] {
  return property.type === "bool" ? ["true", "false"] : (property.values ?? []).map(String);
}

function blockNamed(version: string, name: string): Block {
  const block = minecraftData(version).blocksByName[name];
  assert(block !== undefined, `Minecraft ${version} has no ${name}`);
  return block;
}

/** Returns the states that leave a property out. */
export function checkStates(cells: Cells, version: string): string[] {
  return [...new Set(cells.values())].filter((state) => {
    const { name, properties } = partsOf(state);
    const known = blockNamed(version, name).states ?? [];
    for (const [property, value] of Object.entries(properties)) {
      const isValid = known.some((it) => it.name === property && valuesOf(it).includes(value));
      assert(isValid, `${state} is not valid in Minecraft ${version}`);
    }
    return known.length > Object.keys(properties).length;
  });
}

export function checkBiomes(world: World): void {
  const known = minecraftData(versionOf(world)).biomesByName;
  for (const section of world.chunks.flatMap(sectionsOf)) {
    const biomes = section.getCompound("biomes");
    const names = biomes.getList("palette", NbtType.String).map((name) => name.getAsString().replace("minecraft:", ""));
    assert(names.length > 0 && names.every((name) => name in known), names.join());
    if (names.length > 1) {
      const numbers = unpacked(biomes.getLongArray("data"), Math.ceil(Math.log2(names.length)), 64);
      assert.equal(new Set(numbers).size, names.length);
    }
  }
}

/** The y of the highest block that passes a test, by "x z". */
function topsOf(world: World, passes: (block: Block) => boolean): Map<string, number> {
  const states = [...new Set(world.cells.values())];
  const passing = new Set(states.filter((state) => passes(blockNamed(versionOf(world), partsOf(state).name))));
  const tops = new Map<string, number>();
  for (const [key, state] of world.cells) {
    if (passing.has(state)) {
      const [x, y, z] = positionOf(key);
      tops.set([x, z].join(" "), Math.max(y, tops.get([x, z].join(" ")) ?? y));
    }
  }
  return tops;
}

/** For worlds of cubes, water and plants. */
export function checkHeightmaps(world: World): void {
  const isSolid = (block: Block): boolean => block.boundingBox === "block";
  const stopsRain = (block: Block): boolean => isSolid(block) || block.name === "water";
  const maps = {
    WORLD_SURFACE: () => true,
    OCEAN_FLOOR: isSolid,
    MOTION_BLOCKING: stopsRain,
    MOTION_BLOCKING_NO_LEAVES: (block: Block) => stopsRain(block) && !block.name.endsWith("_leaves"),
  };
  for (const [name, passes] of Object.entries(maps)) {
    const tops = topsOf(world, passes);
    for (const chunk of world.chunks) {
      const bits = Math.ceil(Math.log2(16 * sectionsOf(chunk).length + 1));
      const bottom = 16 * chunk.getNumber("yPos");
      unpacked(chunk.getCompound("Heightmaps").getLongArray(name), bits, 256).forEach((height, index) => {
        const column = [16 * chunk.getNumber("xPos") + (index & 15), 16 * chunk.getNumber("zPos") + (index >> 4)];
        assert.equal(bottom + height - 1, tops.get(column.join(" ")) ?? bottom - 1, `${name} at ${column.join()}`);
      });
    }
  }
}

/** Light by the game's rules in a box that has only air around it. It does not know that slabs and stairs stop light. */
class PlainLight {
  readonly sky: Uint8Array;
  readonly block: Uint8Array;
  private readonly filter: Uint8Array;
  private readonly low: Position;
  private readonly width: number;
  private readonly area: number;

  constructor(world: World, [low, high]: Box) {
    this.low = [low[0] - 1, low[1] - 1, low[2] - 1];
    this.width = high[0] - low[0] + 3;
    this.area = this.width * (high[2] - low[2] + 3);
    const volume = this.area * (high[1] - low[1] + 3);
    [this.sky, this.block, this.filter] = [new Uint8Array(volume), new Uint8Array(volume), new Uint8Array(volume)];
    const version = versionOf(world);
    for (const [key, state] of world.cells) {
      const { emitLight, filterLight } = blockNamed(version, state.replace(/\[.*/, ""));
      const index = this.indexOf(positionOf(key));
      [this.block[index], this.filter[index]] = [emitLight, filterLight];
    }
    for (let index = volume - 1; index >= 0; index--) {
      this.sky[index] = this.filter[index] === 0 ? (this.sky[index + this.area] ?? 15) : 0;
    }
    this.spread(this.sky);
    this.spread(this.block);
  }

  indexOf([x, y, z]: Position): number {
    return x - this.low[0] + (z - this.low[2]) * this.width + (y - this.low[1]) * this.area;
  }

  private spread(levels: Uint8Array): void {
    for (let level = 15; level > 1; level--) {
      for (let index = levels.indexOf(level); index >= 0; index = levels.indexOf(level, index + 1)) {
        const [x, inLayer] = [index % this.width, index % this.area];
        const steps = [x > 0 ? -1 : 0, x + 1 < this.width ? 1 : 0, -this.area, this.area];
        steps.push(inLayer >= this.width ? -this.width : 0, inLayer + this.width < this.area ? this.width : 0);
        for (const next of steps.map((step) => index + step)) {
          levels[next] = Math.max(levels[next] ?? 0, level - Math.max(this.filter[next] ?? 15, 1));
        }
      }
    }
  }
}

export function checkLight(world: World, box: Box): void {
  const expected = new PlainLight(world, box);
  const isInBox = (at: Position): boolean =>
    at.every((it, axis) => it >= (box[0][axis] ?? 0) && it <= (box[1][axis] ?? 0));
  const nibble = (bytes: number[], index: number): number => ((bytes[index >> 1] ?? 0) >> (4 * (index & 1))) & 15;
  const faults: string[] = [];
  for (const chunk of world.chunks) {
    assert.equal(chunk.getNumber("isLightOn"), 1);
    // A section without sky light repeats the lowest layer of the one above.
    let sky = new Array<number>(2048).fill(255);
    for (const section of sectionsOf(chunk).toReversed()) {
      const bytes = (name: string): number[] => section.getByteArray(name).map((byte) => byte.getAsNumber());
      sky = section.has("SkyLight") ? bytes("SkyLight") : sky.map((_, index, above) => above[index % 128] ?? 0);
      const block = bytes("BlockLight");
      const cube = boxOfSection(chunk, section);
      if (cube[0][1] > box[1][1] || cube[1][1] < box[0][1]) {
        continue;
      }
      forEachIn(cube, (position, index) => {
        const at = isInBox(position) ? expected.indexOf(position) : -1;
        if (at >= 0 && (nibble(sky, index) !== expected.sky[at] || nibble(block, index) !== expected.block[at])) {
          faults.push(`${keyOf(position)} ${world.cells.get(keyOf(position)) ?? "air"}`);
        }
      });
    }
  }
  assert.deepEqual(faults.slice(0, 50), [], "the light is wrong");
}
