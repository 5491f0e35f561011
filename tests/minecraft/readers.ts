// Reads exports with other people's libraries.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { BlockState, Structure } from "deepslate/core";
import { type NbtCompound, NbtFile, type NbtLongArray, NbtRegion, NbtType } from "deepslate/nbt";
import prismarineNbt from "prismarine-nbt";

import { type Box, type Cells, forEachIn, keyOf, partsOf, type Position, stateOf } from "./cells.ts";

export interface World {
  level: NbtCompound;
  chunks: NbtCompound[];
  cells: Cells;
}

// The package's own declarations name files that it lacks.
interface Anvil {
  load(x: number, z: number): Promise<AnvilChunk | null>;
  close(): Promise<unknown>;
}
interface AnvilChunk {
  getBlockStateId(at: { x: number; y: number; z: number }): number;
  getBlock(at: { x: number; y: number; z: number }): { name: string; getProperties(): Record<string, unknown> };
}
const prismarine = createRequire(import.meta.url)("prismarine-provider-anvil") as {
  Anvil(version: string): new (folder: string) => Anvil;
};

const bytesOf = (file: string): Uint8Array => new Uint8Array(readFileSync(file));
const bitsFor = (values: number): number => Math.ceil(Math.log2(values));

function stateIn(entry: NbtCompound): string {
  const state = BlockState.fromNbt(entry);
  return stateOf(state.getName().toString(), state.getProperties());
}

function add(cells: Cells, position: Position, state: string | undefined): void {
  assert(state !== undefined, `the index at ${keyOf(position)} is outside its palette`);
  if (state !== "air") {
    cells.set(keyOf(position), state);
  }
}

/** Numbers that never straddle two longs. */
export function unpacked(longs: NbtLongArray, bits: number, count: number): number[] {
  const perLong = Math.floor(64 / bits);
  assert.equal(longs.length, Math.ceil(count / perLong));
  const words = longs.map((long) => long.toBigInt());
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(bits, (words[Math.floor(index / perLong)] ?? 0n) >> BigInt((index % perLong) * bits))),
  );
}

export function boxOfSection(chunk: NbtCompound, section: NbtCompound): Box {
  const low: Position = [16 * chunk.getNumber("xPos"), 16 * section.getNumber("Y"), 16 * chunk.getNumber("zPos")];
  return [low, [low[0] + 15, low[1] + 15, low[2] + 15]];
}

export const sectionsOf = (chunk: NbtCompound): NbtCompound[] => chunk.getList("sections", NbtType.Compound).getItems();

export function readWithDeepslate(folder: string): World {
  const chunks = readdirSync(`${folder}/region`).flatMap((name) =>
    NbtRegion.read(bytesOf(`${folder}/region/${name}`)).map((chunk) => {
      const root = chunk.getRoot();
      const [x, z] = [root.getNumber("xPos"), root.getNumber("zPos")];
      assert.deepEqual([name, chunk.x, chunk.z], [["r", x >> 5, z >> 5, "mca"].join("."), x & 31, z & 31]);
      assert.equal(chunk.getCompression(), "zlib");
      return root;
    }),
  );
  const cells: Cells = new Map();
  for (const chunk of chunks) {
    for (const section of sectionsOf(chunk)) {
      const states = section.getCompound("block_states");
      const palette = states.getList("palette", NbtType.Compound).map(stateIn);
      assert.equal(new Set(palette).size, palette.length, "a palette repeats a state");
      const bits = Math.max(bitsFor(palette.length), 4);
      const indices = palette.length > 1 ? unpacked(states.getLongArray("data"), bits, 4096) : [];
      if (palette.join() !== "air") {
        forEachIn(boxOfSection(chunk, section), (position, index) => {
          add(cells, position, palette[indices[index] ?? 0]);
        });
      }
    }
  }
  return { level: NbtFile.read(bytesOf(`${folder}/level.dat`)).root.getCompound("Data"), chunks, cells };
}

export async function readWithPrismarine(folder: string, version: string, [low, high]: Box): Promise<Cells> {
  const anvil = new (prismarine.Anvil(version))(`${folder}/region`);
  const cells: Cells = new Map();
  const states = new Map<number, string>();
  for (let chunkX = low[0] >> 4; chunkX <= high[0] >> 4; chunkX++) {
    for (let chunkZ = low[2] >> 4; chunkZ <= high[2] >> 4; chunkZ++) {
      const chunk = await anvil.load(chunkX, chunkZ);
      assert(chunk !== null, "a chunk of the box is not stored");
      const column: Box = [
        [0, Math.max(low[1], -64), 0],
        [15, Math.min(high[1], 319), 15],
      ];
      forEachIn(column, ([x, y, z]) => {
        const id = chunk.getBlockStateId({ x, y, z });
        if (!states.has(id)) {
          const block = chunk.getBlock({ x, y, z });
          states.set(id, stateOf(block.name, block.getProperties()));
        }
        add(cells, [16 * chunkX + x, y, 16 * chunkZ + z], states.get(id));
      });
    }
  }
  await anvil.close();
  return cells;
}

/** This and the next two put the model at a box. */
export async function readSchem(file: string, box: Box): Promise<Cells> {
  const { parsed } = await prismarineNbt.parse(readFileSync(file));
  const schem = prismarineNbt.simplify(parsed) as { Palette: Record<string, number>; BlockData: number[] };
  const palette = new Map(Object.entries(schem.Palette).map(([state, number]) => [number, partsOf(state)]));
  const cells: Cells = new Map();
  let next = 0;
  forEachIn(box, (position) => {
    let number = 0;
    for (let shift = 0, byte = -1; byte < 0; shift += 7) {
      byte = schem.BlockData[next++] ?? 0;
      number |= (byte & 127) << shift;
    }
    const state = palette.get(number);
    add(cells, position, state && stateOf(state.name, state.properties));
  });
  assert.equal(next, schem.BlockData.length);
  return cells;
}

export function readLitematic(file: string, box: Box): Cells {
  const regions = NbtFile.read(bytesOf(file)).root.getCompound("Regions");
  const region = regions.getCompound([...regions.keys()].join());
  const palette = region.getList("BlockStatePalette", NbtType.Compound).map(stateIn);
  const words = region.getLongArray("BlockStates").map((long) => BigInt.asUintN(64, long.toBigInt()));
  const bits = Math.max(bitsFor(palette.length), 2);
  const cells: Cells = new Map();
  forEachIn(box, (position, index) => {
    const word = (index * bits) >> 6;
    const pair = (words[word] ?? 0n) | ((words[word + 1] ?? 0n) << 64n);
    add(cells, position, palette[Number(BigInt.asUintN(bits, pair >> BigInt((index * bits) & 63)))]);
  });
  return cells;
}

export function readStructure(file: string, [low]: Box): Cells {
  const cells: Cells = new Map();
  for (const { pos, state } of Structure.fromNbt(NbtFile.read(bytesOf(file)).root).getBlocks()) {
    const position: Position = [low[0] + pos[0], low[1] + pos[1], low[2] + pos[2]];
    add(cells, position, stateOf(state.getName().toString(), state.getProperties()));
  }
  return cells;
}
