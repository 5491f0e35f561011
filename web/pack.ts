// pack.ts ENGINE_FOLDER LICENCES_FOLDER OUTPUT: writes the page as one file, and fails if that is too large.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";

import { buildSync, transformSync } from "esbuild";

const mostGzippedBytes = 2_500_000;

const [engineFolder = "", licencesFolder = "", output = ""] = process.argv.slice(2);
const own = (path: string): string => join(import.meta.dirname, path);

function bundle(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({ entryPoints: [own(entry)], bundle: true, minify: true, write: false, define });
  return outputFiles.map(({ text }) => text).join("");
}

function dataUrl(type: string, file: string): string {
  return `data:${type};base64,${readFileSync(file).toString("base64")}`;
}

function thumbnails(): Record<string, string> {
  const files = readdirSync(own("thumbnails"));
  return Object.fromEntries(
    files.map((file) => [basename(file, ".webp"), dataUrl("image/webp", own(`thumbnails/${file}`))]),
  );
}

function licences(): string {
  const others = readdirSync(licencesFolder).map(
    (name) => `== ${name}\n\n${readFileSync(join(licencesFolder, name, "copyright"), "utf8")}`,
  );
  const text = [readFileSync(own("../LICENSE"), "utf8"), ...others].join("\n");
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = bundle("src/style/index.css");
const page = bundle("src/page/main.ts", { THUMBNAILS: JSON.stringify(thumbnails()) });
const loader = transformSync(readFileSync(join(engineFolder, "engine.js"), "utf8"), { minify: true }).code;
const unpacker = readFileSync(join(engineFolder, "unpacker.wasm")).toString("base64");
const wasm = zstdCompressSync(readFileSync(join(engineFolder, "engine.wasm")), {
  params: { [constants.ZSTD_c_compressionLevel]: 19 },
}).toString("base64");

const parts: Record<string, string> = {
  // The browser itself keeps the page from making a request, and from running anything but these scripts.
  "@POLICY@":
    `default-src 'none'; script-src ${hashOf(page)} 'wasm-unsafe-eval'; worker-src blob:; ` +
    `style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`,
  "@ICON@": dataUrl("image/svg+xml", own("../packaging/fieldstone.svg")),
  "@LICENCES@": licences(),
  "<!-- @STYLE@ -->": `<style>${style}</style>`,
  "<!-- @SCRIPTS@ -->":
    `<script id="worker-script" type="text/plain">${loader};${bundle("src/worker/main.ts")}</script>\n` +
    `<script>${page}</script>\n` +
    `<script id="unpacker" type="text/plain">${unpacker}</script>\n` +
    `<script id="engine" type="text/plain">${wasm}</script>`,
};
const html = readFileSync(own("src/index.html"), "utf8").replace(
  new RegExp(Object.keys(parts).join("|"), "g"),
  (mark) => parts[mark] ?? mark,
);

const gzippedBytes = gzipSync(html).length;
if (gzippedBytes > mostGzippedBytes) {
  throw new Error(`the page is ${String(gzippedBytes)} bytes gzipped, and the limit is ${String(mostGzippedBytes)}`);
}
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, html);
console.error(`${(html.length / 1e6).toFixed(2)} MB, and ${(gzippedBytes / 1e6).toFixed(2)} MB gzipped`);
