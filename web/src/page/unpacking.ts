// The engine is in the page as base 64, packed with zstd. So is zstd's decoder, which is not packed.

import { byId } from "./dom.ts";

/** The exports of unpacker.wasm. Its numbers are addresses in its memory, and lengths. */
interface Unpacker {
  memory: WebAssembly.Memory;
  malloc(length: number): number;
  ZSTD_getFrameContentSize(packed: number, packedLength: number): bigint;
  ZSTD_decompress(target: number, length: number, packed: number, packedLength: number): number;
}

/** Removes the script from the document, and returns its bytes. */
function takeBytes(id: string): Uint8Array<ArrayBuffer> {
  const script = byId(id, HTMLScriptElement);
  script.remove();
  const text = atob(script.text);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes;
}

export async function unpackEngine(): Promise<Uint8Array<ArrayBuffer>> {
  const env = { emscripten_notify_memory_growth: (): void => undefined };
  const starting = WebAssembly.instantiate(takeBytes("unpacker"), { env });
  const bytes = takeBytes("engine");
  const zstd = (await starting).instance.exports as unknown as Unpacker;
  const packed = zstd.malloc(bytes.length);
  new Uint8Array(zstd.memory.buffer).set(bytes, packed);
  const length = Number(zstd.ZSTD_getFrameContentSize(packed, bytes.length));
  const target = zstd.malloc(length);
  if (zstd.ZSTD_decompress(target, length, packed, bytes.length) !== length) {
    throw new Error("the page's file is damaged");
  }
  return new Uint8Array(zstd.memory.buffer, target, length);
}
