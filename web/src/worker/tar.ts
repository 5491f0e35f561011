// Packs files into a tar archive, in the POSIX ustar format.

import type { Files } from "../protocol.ts";

const blockBytes = 512;

function padded(bytes: number): number {
  return Math.ceil(bytes / blockBytes) * blockBytes;
}

function writeHeader(header: Uint8Array, name: string, size: number): void {
  const put = (offset: number, text: string): void => {
    header.set(new TextEncoder().encode(text), offset);
  };
  const octal = (value: number, digits: number): string => value.toString(8).padStart(digits, "0");
  put(0, name);
  put(100, ["0000644", "0000000", "0000000", octal(size, 11), octal(Math.floor(Date.now() / 1000), 11)].join("\0"));
  put(148, "        0"); // the checksum counts as spaces, and 0 is a plain file
  put(257, "ustar\u000000");
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  put(148, `${octal(checksum, 6)}\0`);
}

/** The files are put in `folder`. Each path must be ASCII, and shorter than 100 characters. */
export function tarOf(folder: string, files: Files): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files);
  const total = entries.reduce((sum, [, bytes]) => sum + blockBytes + padded(bytes.length), 0);
  const archive = new Uint8Array(total + 2 * blockBytes);
  let offset = 0;
  for (const [name, bytes] of entries) {
    writeHeader(archive.subarray(offset, offset + blockBytes), `${folder}/${name}`, bytes.length);
    archive.set(bytes, offset + blockBytes);
    offset += blockBytes + padded(bytes.length);
  }
  return archive;
}
