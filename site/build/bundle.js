// Bundles the scripts, styles, fonts and icons into target/bundle, for Trunk to copy.
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licences } from "./licences.js";

const outdir = fileURLToPath(new URL("../../target/bundle", import.meta.url));
rmSync(outdir, { recursive: true, force: true });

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
    playground: "src/playground.ts",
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
