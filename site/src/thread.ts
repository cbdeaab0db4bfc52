// One worker with a planner in it, under a time limit.
import type { Order, Outcome } from "./orders";

const WORK_SECONDS = 5;
/** Starting includes fetching the worker's scripts. */
const START_SECONDS = 120;

const DIED = "The planner stopped unexpectedly, and was restarted. Your text is kept.";
const OVERRAN = `The planner took more than ${WORK_SECONDS} seconds, and was restarted. Your text is kept. Try a smaller count or collection.`;
const NO_START =
  "The planner could not be loaded. Check the connection; the next edit tries again.";
const NO_FACTS =
  "The provider's facts could not be fetched. Check the connection; the next edit tries again.";

/** Remembers what `load` gives for each path. A failure is forgotten, to be tried again. */
function remembering<T>(load: (response: Response) => Promise<T>): (path: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  const fetchAsset = async (path: string): Promise<T> => {
    try {
      const response = await fetch(new URL(`../${path}`, import.meta.url));
      if (!response.ok) throw new Error(`${path}: status ${response.status}`);
      return await load(response);
    } catch (error) {
      known.delete(path);
      throw error;
    }
  };
  return (path) => {
    const asset = known.get(path) ?? fetchAsset(path);
    known.set(path, asset);
    return asset;
  };
}

const textAt = remembering((response) => response.text());
const bytesAt = remembering(async (response) => new Uint8Array(await response.arrayBuffer()));
// Workers that share a module share its optimised code. Not streamed, as that needs a MIME type
// which some hosts lack.
const moduleAt = remembering(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** It fails with a sentence for the reader, and is of no use after that. */
export class Thread {
  readonly #worker = new Worker(new URL("worker.js", import.meta.url));
  readonly #started: Promise<unknown>;

  /** The paths are among the site's assets. */
  constructor(wasmPath: string, factsPath: string) {
    const scriptsFailed = new Promise((_, reject) => {
      this.#worker.onerror = reject;
    });
    const started = Promise.all([moduleAt(wasmPath), textAt(factsPath)]).then(([module, facts]) =>
      this.#order({ module, facts }, START_SECONDS),
    );
    this.#started = Promise.race([started, scriptsFailed]);
    // The next question reports it.
    this.#started.catch(() => {});
  }

  /** One question at a time. */
  async ask(request: Uint8Array): Promise<Uint8Array> {
    await this.#started.catch(() => Promise.reject(NO_START));
    for (;;) {
      const { reply, missed: provider } = await this.#order({ request }, WORK_SECONDS);
      if (provider === undefined) return reply ?? Promise.reject(DIED);
      await bytesAt(`providers/${provider}.bin`)
        .catch(() => Promise.reject(NO_FACTS))
        .then((gzipped) => this.#order({ provider, gzipped }, WORK_SECONDS));
    }
  }

  /** Ends the worker, however busy. */
  end(): void {
    this.#worker.terminate();
  }

  #order(order: Order, seconds: number): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(OVERRAN), seconds * 1000);
      this.#worker.onmessage = ({ data }: MessageEvent<Outcome>): void => {
        clearTimeout(timer);
        if (data.died) reject(DIED);
        else resolve(data);
      };
      this.#worker.onerror = (): void => reject(DIED);
      this.#worker.postMessage(order);
    });
  }
}
