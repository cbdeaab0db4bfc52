// Reads dropped and picked files, folders and zips into one flat list.
import { type UnzipFileFilter, unzipSync } from "fflate";

const MEGABYTE = 1_000_000;
const MOST_BYTES = 20 * MEGABYTE;
const MOST_FILES = 2000;
/** A zip is held whole, with the providers in it that are never unpacked. */
const MOST_ZIP_BYTES = 500 * MEGABYTE;
const SKIPPED = /(^|\/)(\.git|\.terraform\/(providers|plugins)|__MACOSX|\.DS_Store|\.\.)(\/|$)/;

/** A path in a folder or a zip starts with the name of that. */
export class Unpacked {
  readonly paths: string[] = [];
  readonly contents: Uint8Array[] = [];
  #files = 0;
  #bytes = 0;

  async addEntry(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    if (SKIPPED.test(path)) return;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return this.addFile(path, file);
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) return;
      for (const inner of batch) await this.addEntry(inner);
    }
  }

  async addFile(path: string, file: File): Promise<void> {
    if (SKIPPED.test(path)) return;
    if (/^[^/]*\.zip$/i.test(path)) return this.#addZip(file);
    this.#count(path, file.size);
    this.#add(path, new Uint8Array(await file.arrayBuffer()));
  }

  async #addZip(file: File): Promise<void> {
    if (file.size > MOST_ZIP_BYTES) {
      throw new RangeError(
        `${file.name} is over the limit of ${megabytes(MOST_ZIP_BYTES)} for a zip.`,
      );
    }
    const zip = new Uint8Array(await file.arrayBuffer());
    const pathOf = (name: string): string => `${file.name}/${name.replaceAll("\\", "/")}`;

    // The index is read first, so that nothing is unpacked of a zip that is too large.
    const sizes = new Map<string, number>();
    const open = (isWanted: UnzipFileFilter): Record<string, Uint8Array> => {
      try {
        return unzipSync(zip, { filter: isWanted });
      } catch {
        throw new Error(`${file.name} is damaged or has a password, and cannot be unpacked.`);
      }
    };
    open(({ name, size, originalSize }) => {
      const isWanted = !SKIPPED.test(pathOf(name)) && !pathOf(name).endsWith("/");
      if (isWanted) sizes.set(name, (sizes.get(name) ?? 0) + Math.max(size, originalSize));
      return false;
    });
    // A saved plan is a zip too. Handed on whole, it gets the message for its kind.
    if (sizes.has("tfplan") && sizes.has("tfstate")) return this.#add(file.name, zip);
    for (const [name, size] of sizes) this.#count(pathOf(name), size);
    for (const [name, content] of Object.entries(open(({ name }) => sizes.has(name)))) {
      this.#add(pathOf(name).replaceAll(/\/(\.?\/)+/g, "/"), content);
    }
  }

  #count(path: string, size: number): void {
    this.#files += 1;
    this.#bytes += size;
    const advice = "Bring only the folder that Terraform runs in, and its modules.";
    if (this.#bytes > MOST_BYTES) {
      throw new RangeError(
        `${path} passes the limit of ${megabytes(MOST_BYTES)} unpacked. ${advice}`,
      );
    }
    if (this.#files > MOST_FILES) {
      throw new RangeError(`${path} passes the limit of ${MOST_FILES} files. ${advice}`);
    }
  }

  #add(path: string, content: Uint8Array): void {
    this.paths.push(path);
    this.contents.push(content);
  }
}

function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}
