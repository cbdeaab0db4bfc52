// Reads the files that are dropped, picked or pasted in the Playground, and packs those that are
// downloaded. It is TypeScript because zip.js is, and only the Playground loads it.
import { BlobWriter, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Unpacked } from "./unpack";

type OnFiles = (paths: string[], contents: Uint8Array[]) => void;
type OnText = (text: string) => void;

class Uploads {
  readonly #onFiles: OnFiles;
  readonly #onRefusal: OnText;

  constructor(onFiles: OnFiles, onText: OnText, onRefusal: OnText) {
    this.#onFiles = onFiles;
    this.#onRefusal = onRefusal;

    // Caught on the way down, or the editor would insert a dropped state as text.
    for (const kind of ["dragover", "dragleave", "drop"] as const) {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", kind === "dragover");
        if (kind === "drop") this.#readTransfer(event.dataTransfer);
      };
      addEventListener(kind, listener, { capture: true });
    }
    addEventListener("paste", ({ target, clipboardData }: ClipboardEvent): void => {
      const isInField = target instanceof Element && target.closest("input, textarea, .cm-editor");
      if (isInField || !clipboardData) return;
      const text = clipboardData.getData("text/plain");
      if (clipboardData.files.length > 0) this.#readTransfer(clipboardData);
      else if (text.trim()) onText(text);
    });
  }

  pick(folder: boolean): void {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", multiple: true, webkitdirectory: folder });
    input.addEventListener("change", () => this.#read([...(input.files ?? [])]));
    input.click();
  }

  static async zip(paths: string[], contents: Uint8Array[]): Promise<Blob> {
    const zip = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
    for (const [position, path] of paths.entries()) {
      await zip.add(path, new Uint8ArrayReader(contents[position] ?? new Uint8Array()));
    }
    return zip.close();
  }

  /** The browser empties a transfer once its event is over, so all is taken from it at once. */
  #readTransfer(transfer: DataTransfer): void {
    const items = [...transfer.items];
    void this.#read(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  }

  async #read(sources: (File | FileSystemEntry)[]): Promise<void> {
    const unpacked = new Unpacked();
    let contents: Uint8Array[];
    try {
      for (const source of sources) {
        await (source instanceof File
          ? unpacked.addFile(source.webkitRelativePath || source.name, source)
          : unpacked.addEntry(source));
      }
      contents = await unpacked.contents();
    } catch (error) {
      return this.#onRefusal(error instanceof Error ? error.message : String(error));
    }
    if (unpacked.paths.length === 0) this.#onRefusal("There are no files in it.");
    else this.#onFiles(unpacked.paths, contents);
  }
}

// The Playground runs this before main.ts, so the class is there when the app starts.
Object.assign(globalThis, { PlanlabUploads: Uploads });
