// Reads dropped and picked files, folders and zips into one flat list.
import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";

const MEGABYTE = 1_000_000;
const MOST_BYTES = 20 * MEGABYTE;
const MOST_FILES = 2000;
const SKIPPED = /(^|\/)(\.git|\.terraform\/(providers|plugins)|__MACOSX|\.DS_Store|\.\.)(\/|$)/;
const TERRAFORM = /\.(tf|tofu|tfvars|tfstate)(\.json)?$/;
const PLAN_OR_STATE = /(plan|state)[^/]*\.json$/i;
const FEW_FILES = 3;

/** A path in a folder or a zip starts with the name of that. */
export class Unpacked {
  readonly paths: string[] = [];
  readonly #reads: (ArrayBuffer | Promise<ArrayBuffer>)[] = [];
  #files = 0;
  #bytes = 0;

  /** One for each path. The files are read side by side. */
  async contents(): Promise<Uint8Array[]> {
    return (await Promise.all(this.#reads)).map((buffer) => new Uint8Array(buffer));
  }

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
    this.#add(path, file.arrayBuffer());
  }

  async #addZip(file: File): Promise<void> {
    const damaged = (): never => {
      throw new Error(`${file.name} is damaged or has a password, and cannot be unpacked.`);
    };
    const pathOf = ({ filename }: FileEntry): string =>
      `${file.name}/${filename.replaceAll("\\", "/")}`.replaceAll(/\/(\.?\/)+/g, "/");
    const reader = new ZipReader(new BlobReader(file), { filenameValidation: "tolerant" });
    const entries = (await reader.getEntries().catch(damaged))
      .filter((entry) => !entry.directory)
      .filter((entry) => !SKIPPED.test(pathOf(entry)) && !pathOf(entry).endsWith("/"));
    // A saved plan is a zip too. Handed on whole, it gets the message for its kind.
    if (["tfplan", "tfstate"].every((name) => entries.some((it) => it.filename === name))) {
      return this.#add(file.name, file.arrayBuffer());
    }
    // So is an archive for the configuration to read, such as a function's code.
    const holds = (pattern: RegExp): boolean => entries.some((it) => pattern.test(it.filename));
    if (!holds(TERRAFORM) && !(entries.length <= FEW_FILES && holds(PLAN_OR_STATE))) {
      this.#count(file.name, file.size);
      return this.#add(file.name, file.arrayBuffer());
    }
    // The sizes can be trusted: the reader fails as soon as an entry outgrows its own.
    for (const entry of entries) this.#count(pathOf(entry), entry.uncompressedSize);
    for (const entry of entries) {
      const content = await entry.arrayBuffer({ useWebWorkers: false }).catch(damaged);
      this.#add(pathOf(entry), content);
    }
  }

  #count(path: string, size: number): void {
    this.#files += 1;
    this.#bytes += size;
    const advice = "Bring only the folder that Terraform runs in, and its modules.";
    if (this.#bytes > MOST_BYTES) {
      throw new RangeError(
        `${path} passes the limit of ${MOST_BYTES / MEGABYTE} MB unpacked. ${advice}`,
      );
    }
    if (this.#files > MOST_FILES) {
      throw new RangeError(`${path} passes the limit of ${MOST_FILES} files. ${advice}`);
    }
  }

  #add(path: string, read: ArrayBuffer | Promise<ArrayBuffer>): void {
    this.paths.push(path);
    this.#reads.push(read);
  }
}
