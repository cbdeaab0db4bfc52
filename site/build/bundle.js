// Bundles the scripts, styles, fonts and icons into the folder that is given.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licences } from "./licences.js";

const outdir = resolve(process.argv[2] ?? "bundle");

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  outdir,
  bundle: true,
  minify: true,
  target: ["chrome114", "firefox125", "safari17"],
};

const { metafile } = await build({
  ...common,
  metafile: true,
  entryPoints: {
    main: "src/main.ts",
    contents: "src/contents.ts",
    playground: "src/uploads.ts",
    reload: "src/reload.ts",
    style: "styles/index.css",
    favicon: "icons/favicon.svg",
  },
  format: "esm",
  loader: { ".woff2": "file", ".svg": "copy" },
  assetNames: "[name]",
});
await build({
  ...common,
  entryPoints: { worker: "src/worker.ts", "service-worker": "service-worker/main.ts" },
  format: "iife",
});
writeFileSync(`${outdir}/licences.txt`, licences(Object.keys(metafile.inputs)));
