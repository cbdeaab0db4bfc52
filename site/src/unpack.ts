// Reads dropped and picked files, folders and zips into one flat list.
import { contentOf, entriesOf } from "./zip";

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

    const readable = <T>(read: () => T): T => {
      try {
        return read();
      } catch {
        throw new Error(`${file.name} is damaged or has a password, and cannot be unpacked.`);
      }
    };
    const entries = readable(() => entriesOf(zip)).filter(
      ({ name }) => !SKIPPED.test(pathOf(name)) && !pathOf(name).endsWith("/"),
    );
    // A saved plan is a zip too. Handed on whole, it gets the message for its kind.
    if (["tfplan", "tfstate"].every((name) => entries.some((it) => it.name === name))) {
      return this.#add(file.name, zip);
    }
    // What the index admits to is counted before anything is unpacked, and the rest as it comes.
    for (const { name, size } of entries) this.#count(pathOf(name), size);
    for (const entry of entries) {
      this.#bytes -= entry.size;
      const content = readable(() => contentOf(entry, MOST_BYTES - this.#bytes));
      this.#count(pathOf(entry.name), Math.max(content.length, entry.packed.length), 0);
      this.#add(pathOf(entry.name).replaceAll(/\/(\.?\/)+/g, "/"), content);
    }
  }

  #count(path: string, size: number, files = 1): void {
    this.#files += files;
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
