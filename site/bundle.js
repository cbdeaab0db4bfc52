// Bundles the scripts, styles, fonts and icons into target/bundle, for Trunk to copy.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const outdir = fileURLToPath(new URL("../target/bundle", import.meta.url));
rmSync(outdir, { recursive: true, force: true });

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: { main: "src/main.ts", style: "styles/index.css", favicon: "icons/favicon.svg" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  loader: { ".woff2": "file", ".svg": "copy" },
  assetNames: "[name]",
});
