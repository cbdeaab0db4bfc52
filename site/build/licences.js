// The licences that must travel with the site.
import { readFileSync } from "node:fs";

const INTRODUCTION = `planlab is under the MIT licence or the Apache licence 2.0, at your choice. The Rust crates in its
WebAssembly are listed in its Cargo.lock, and each has its own licence.

The provider facts hold the schemas of HashiCorp's aws, azurerm, kubernetes and random providers, and measurements of
them. Their source is at github.com/hashicorp, under the Mozilla Public License 2.0 (mozilla.org/MPL/2.0).
Terraform is a trademark of HashiCorp; planlab is not affiliated with it.
`;

/**
 * @param {string[]} inputs The paths of the bundled files, from site/.
 * @returns {string}
 */
export function licences(inputs) {
  const packages = inputs.flatMap((it) => it.match(/^node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const files = [
    ["planlab", "../../LICENSE-MIT"],
    ...[...new Set(packages)].sort().map((name) => [name, `../node_modules/${name}/LICENSE`]),
  ];
  const sections = files.map(
    ([name, path = ""]) => `== ${name} ==\n\n${readFileSync(new URL(path, import.meta.url))}`,
  );
  return [INTRODUCTION, ...sections].join("\n\n");
}
