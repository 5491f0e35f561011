// scripts/check-minecraft runs this in an empty folder.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { NbtType } from "deepslate/nbt";
import minecraftData from "minecraft-data";
import nbt from "prismarine-nbt";

import { type Box, type Cells, fieldstone, forEachIn, keyOf, partsOf, type Position, probe, textOf } from "./cells.ts";
import { checkBiomes, checkHeightmaps, checkLight, checkStates, versionOf } from "./oracles.ts";
import { readLitematic, readSchem, readStructure, readWithDeepslate, readWithPrismarine } from "./readers.ts";
import { sectionsOf, type World } from "./readers.ts";

/** The blocks of the built-in landscapes whose names differ in Minecraft. */
const twins: Record<string, string> = {
  grass: "grass_block",
  snow: "snow_block",
  log: "oak_log",
  leaves: "oak_leaves",
  pine_log: "spruce_log",
  pine_leaves: "spruce_leaves",
  blossom: "cherry_leaves",
  tall_grass: "short_grass",
  dry_grass: "dead_bush",
  daisy: "oxeye_daisy",
};

function boxOf(text: string): Box {
  return text.split(":").map((corner) => corner.split(",").map(Number)) as Box;
}

function assertAlike(found: Cells, listed: Cells, isAlike: (state: string, listed: string) => boolean): void {
  for (const [key, name] of listed) {
    const state = found.get(key) ?? "air";
    if (!isAlike(state, name)) {
      assert.fail(`${state} is at ${key}, where ${name} should be`);
    }
  }
  assert.equal(found.size, listed.size, "there are other blocks");
}

const isSame = (state: string, other: string): boolean => state === other;

function isTwin(state: string, ours: string): boolean {
  const name = state.replace(/\[.*/, "");
  return ours.startsWith("#") ? /_(terracotta|concrete|wool)$/.test(name) : name === (twins[ours] ?? ours);
}

function hasAllOf(state: string, sparse: string): boolean {
  const [whole, part] = [partsOf(state), partsOf(sparse)];
  return (
    whole.name === part.name && Object.entries(part.properties).every(([it, value]) => whole.properties[it] === value)
  );
}

/** Exports a world, and checks what holds for every world. */
function exportWorld(source: string, box: Box, folder: string): World {
  fieldstone(["export", source, "--box", textOf(box), "--format", "minecraft", "-o", folder]);
  const world = readWithDeepslate(folder);
  const chunksAlong = (axis: 0 | 2): number => (box[1][axis] >> 4) - (box[0][axis] >> 4) + 1;
  assert.equal(world.chunks.length, chunksAlong(0) * chunksAlong(2));
  assert(world.chunks.every((chunk) => chunk.getString("Status") === "minecraft:full"));
  assert.equal(world.level.getNumber("version"), 19133);
  assert.equal(world.level.getNumber("DataVersion"), minecraftData(versionOf(world)).version.dataVersion);
  const [x, y, z] = ["SpawnX", "SpawnY", "SpawnZ"].map((tag) => world.level.getNumber(tag)) as Position;
  assert(world.cells.has(keyOf([x, y - 1, z])) && !world.cells.has(keyOf([x, y, z])), "the spawn is not on the ground");
  checkBiomes(world);
  return world;
}

/** Imports some states and block entities into a new save of air. The box starts at the origin. */
function saveWith(save: string, cells: Cells, [, high]: Box, entities: Record<string, unknown>[] = []): void {
  const palette = ["air", ...new Set(cells.values())];
  const data: number[] = [];
  forEachIn([[0, 0, 0], high], (position) => {
    const number = palette.indexOf(cells.get(keyOf(position)) ?? "air");
    data.push(...(number < 128 ? [number] : [(number & 127) - 128, number >> 7]));
  });
  const schem = nbt.comp({
    Version: nbt.int(2),
    DataVersion: nbt.int(4189),
    Width: nbt.short(high[0] + 1),
    Height: nbt.short(high[1] + 1),
    Length: nbt.short(high[2] + 1),
    Palette: nbt.comp(Object.fromEntries(palette.map((state, number) => [`minecraft:${state}`, nbt.int(number)]))),
    BlockData: nbt.byteArray(data),
    BlockEntities: nbt.list(nbt.comp(entities)),
  });
  writeFileSync(
    `${save}.schem`,
    gzipSync(nbt.writeUncompressed({ ...schem, name: "Schematic" } as unknown as nbt.NBT)),
  );
  fieldstone(["new", save, "--formula", "y < -1000"]);
  fieldstone(["import", save, `${save}.schem`, "--at", "0,0,0"]);
}

await test("a shore with a wood has the blocks that probe lists, with their heights and light", async () => {
  const box = boxOf("-5,-12,170:42,45,213");
  const world = exportWorld("overworld", box, "shore");
  assertAlike(world.cells, probe("overworld", box), isTwin);
  assertAlike(await readWithPrismarine("shore", "1.20.4", box), world.cells, isSame);
  assert.deepEqual(checkStates(world.cells, "1.20.4"), []);
  assert.match([...new Set(world.cells.values())].join(), /(?=.*water\[)(?=.*_leaves\[[^\]]*persistent=true)/);
  assert(!existsSync("shore/datapacks"));
  checkHeightmaps(world);
  checkLight(world, box);
});

await test("a mountain gets a data pack for its heights", () => {
  const box = boxOf("-5,-100,3:6,1500,12");
  const world = exportWorld("continents", box, "mountain");
  assertAlike(world.cells, probe("continents", box), isTwin);
  checkHeightmaps(world);
  checkLight(world, box);

  const enabled = world.level.getCompound("DataPacks").getList("Enabled", NbtType.String).getString(1);
  const jsonOf = (file: string): unknown =>
    JSON.parse(readFileSync(`${enabled.replace("file/", "mountain/datapacks/")}/${file}`, "utf8"));
  assert.equal((jsonOf("pack.mcmeta") as { pack: { pack_format: number } }).pack.pack_format, 26);
  const type = jsonOf("data/minecraft/dimension_type/overworld.json") as Record<string, unknown>;
  for (const chunk of world.chunks) {
    assert.deepEqual([type["min_y"], type["height"]], [16 * chunk.getNumber("yPos"), 16 * sectionsOf(chunk).length]);
  }
  for (const version of ["1.20.5", "1.21.4", "1.21.11", "26.1"]) {
    const { dimensionCodec } = minecraftData(version).loginPacket as unknown as {
      dimensionCodec: Record<string, { entries: { key: string; value: { value: object } }[] }>;
    };
    const own = dimensionCodec["minecraft:dimension_type"]?.entries.find(({ key }) => key === "minecraft:overworld");
    assert(own !== undefined);
    const missing = Object.keys(own.value.value).filter((field) => !(field in type));
    assert.deepEqual(missing, [], `Minecraft ${version} has more fields`);
  }
});

await test("materials, shapes and states are valid, and all formats agree", async () => {
  const source = (file: string): string => readFileSync(new URL(`../../src/${file}`, import.meta.url), "utf8");
  const table = source("formats/minecraft/minecraft_blocks.txt").split("[paints]")[0] ?? "";
  const materials = [...new Set(table.match(/^\w+/gm))].filter((name) => name !== "air");
  const solids = materials.filter((name) => !/^water|_grass|fern|poppy|dandelion|cornflower|daisy/.test(name));
  const colours = Array.from(
    { length: 64 },
    (_, it) => `#${((it * 0x9e3779) & 0xffffff).toString(16).padStart(6, "0")}`,
  );
  const blocks = [...materials, ...colours, ...solids.flatMap((name) => [`${name}[axis=x]`, `${name}[facing=down]`])];
  for (const text of source("voxel/shapes/shapes.txt")
    .split(/^shape (?!=)/m)
    .slice(1)) {
    const shape = text.split("\n")[0] ?? "";
    const states = [...text.matchAll(/^(\w+) = (.*)/gm)].flatMap(([, property = "", values = ""]) =>
      values.split(" ").map((value) => `[${property}=${value}]`),
    );
    const some = [...solids, ...colours].filter((_, index) => (index + shape.length) % 4 === 0);
    blocks.push(...some.map((material) => `${material}_${shape}`));
    for (const state of [...states, "[waterlogged=true]"]) {
      blocks.push(...["planks", "red_lamp"].map((material) => `${material}_${shape}${state}`));
    }
  }
  const box = boxOf("0,0,0:95,5,47");
  const place = (index: number): Position => [
    2 * (index % 48),
    4 * Math.floor(index / 1152),
    2 * (Math.floor(index / 48) % 24),
  ];
  fieldstone(["new", "all.fsw", "--formula", "y < -1000"]);
  fieldstone(["edit", "all.fsw"], blocks.map((block, index) => `set ${place(index).join()} ${block}\n`).join(""));

  const world = exportWorld("all.fsw", box, "all");
  assert(world.cells.size >= blocks.length);
  assertAlike(world.cells, probe("all.fsw", box), (state) => state !== "air");
  assert.deepEqual(checkStates(world.cells, "1.20.4"), []);
  assertAlike(await readWithPrismarine("all", "1.20.4", box), world.cells, isSame);
  for (const [file, read] of Object.entries({
    "a.schem": readSchem,
    "a.litematic": readLitematic,
    "a.nbt": readStructure,
  })) {
    fieldstone(["export", "all.fsw", "--box", textOf(box), "-o", file]);
    assertAlike(world.cells, await read(file, box), hasAllOf);
  }
});

await test("an imported build keeps its states, its chest's items and its sign's text", async () => {
  const box = boxOf("0,0,0:3,0,0");
  const cells: Cells = new Map([
    ["0 0 0", "chest[facing=west,type=single,waterlogged=false]"],
    ["1 0 0", "pale_oak_sign[rotation=3,waterlogged=false]"],
    ["2 0 0", "resin_bricks"],
    ["3 0 0", "jungle_leaves[distance=7,persistent=false,waterlogged=false]"],
  ]);
  const items = nbt.list(nbt.comp([{ Slot: nbt.byte(4), id: nbt.string("minecraft:apple"), count: nbt.int(9) }]));
  const text = nbt.comp({ messages: nbt.list(nbt.string(['"Inn"', '""', '""', '""'])) });
  saveWith("inn.fsw", cells, box, [
    { Id: nbt.string("minecraft:chest"), Pos: nbt.intArray([0, 0, 0]), Items: items },
    { Id: nbt.string("minecraft:sign"), Pos: nbt.intArray([1, 0, 0]), front_text: text },
  ]);
  const world = exportWorld("inn.fsw", box, "inn");
  cells.set("3 0 0", "jungle_leaves[distance=7,persistent=true,waterlogged=false]");
  assert.equal(versionOf(world), "1.21.4");
  assert.deepEqual(world.cells, cells);
  assert.deepEqual(await readWithPrismarine("inn", "1.21.4", box), cells);
  assert.deepEqual(world.chunks[0]?.getList("block_entities").toSimplifiedJson(), [
    { x: 0, y: 0, z: 0, keepPacked: 0, id: "minecraft:chest", Items: [{ Slot: 4, id: "minecraft:apple", count: 9 }] },
    { x: 1, y: 0, z: 0, keepPacked: 0, id: "minecraft:sign", front_text: { messages: ['"Inn"', '""', '""', '""'] } },
  ]);
});

await test("each of Minecraft's blocks gives and stops light as minecraft-data says", () => {
  // These stop light with one side only, or become air, or glow only on a wall, which their default state is not.
  const leftOut = /_slab|_stairs|^snow$|_path|farmland|daylight|stonecutter|air$|^barrier|^light$|_void|glow_lichen/;
  const blocks = minecraftData("1.21.4").blocksArray.filter(({ name }) => !leftOut.test(name));
  const cells: Cells = new Map();
  const lamps = blocks.filter(({ emitLight }) => emitLight > 0);
  lamps.forEach(({ name }, index) => cells.set(keyOf([15 * (index % 7), 18, 15 * Math.floor(index / 7)]), name));
  const others = blocks.filter(({ emitLight }) => emitLight === 0);
  others.forEach(({ name }, index) => cells.set(keyOf([2 * (index % 45), 0, 2 * Math.floor(index / 45)]), name));
  const box = boxOf("0,0,0:95,19,95");
  saveWith("light.fsw", cells, box);
  const world = exportWorld("light.fsw", box, "light");
  assertAlike(world.cells, cells, hasAllOf);
  checkLight(world, box);
});
