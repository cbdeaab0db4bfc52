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

/** The failure of a question that only stood in line behind the one that ended the worker. */
export const NOT_REACHED = Symbol("not reached");

interface Awaited {
  seconds: number;
  resolve(outcome: Outcome): void;
  reject(reason: string | typeof NOT_REACHED): void;
}

/** A question fails with a sentence for the reader, or with `NOT_REACHED`. */
export class Thread {
  hasEnded = false;
  readonly #worker: Worker;
  readonly #started: Promise<unknown>;
  /** Orders are sent at once, so the worker never waits for a busy page between two of them. */
  readonly #awaited: Awaited[] = [];
  readonly #learnt = new Map<string, Promise<Outcome>>();
  #hasStarted = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** It runs the whole planner, unless given a starter. The paths are among the site's assets. */
  constructor(factsPath: string, starterPath?: string) {
    const name = starterPath ? "starter" : "worker";
    const wasmPath = starterPath ?? "worker_bg.wasm";
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { name });
    this.#worker.onerror = (): void => this.end(DIED);
    this.#worker.onmessage = ({ data }: MessageEvent<Outcome>): void => {
      if (data.died) this.end(DIED);
      else this.#awaited.shift()?.resolve(data);
      this.#timeTheNext();
    };
    this.#started = Promise.all([moduleAt(wasmPath), textAt(factsPath)]).then(([module, facts]) =>
      this.#order({ module, facts }, START_SECONDS),
    );
    this.#started.then(
      () => {
        this.#hasStarted = true;
      },
      () => this.end(),
    );
  }

  async ask(request: Uint8Array): Promise<Uint8Array> {
    // Even a needless wait would hold the request back until the page has been redrawn.
    if (!this.#hasStarted) await this.#started.catch(() => Promise.reject(NO_START));
    for (;;) {
      const { reply, missed } = await this.#order({ request }, WORK_SECONDS);
      if (missed === undefined) return reply ?? Promise.reject(DIED);
      await this.#learn(missed);
    }
  }

  /** Ends the worker, however busy. `sentence` is for the question that it was working on. */
  end(sentence?: string): void {
    this.hasEnded = true;
    this.#worker.terminate();
    this.#awaited.shift()?.reject(sentence ?? NOT_REACHED);
    for (const awaited of this.#awaited.splice(0)) awaited.reject(NOT_REACHED);
    clearTimeout(this.#timer);
  }

  async #learn(provider: string): Promise<void> {
    const gzipped = await bytesAt(`providers/${provider}.bin`).catch(() =>
      Promise.reject(NO_FACTS),
    );
    const learnt = this.#learnt.get(provider) ?? this.#order({ provider, gzipped }, WORK_SECONDS);
    this.#learnt.set(provider, learnt);
    await learnt;
  }

  #order(order: Order, seconds: number): Promise<Outcome> {
    if (this.hasEnded) return Promise.reject(NOT_REACHED);
    this.#worker.postMessage(order);
    return new Promise((resolve, reject) => {
      if (this.#awaited.push({ seconds, resolve, reject }) === 1) this.#timeTheNext();
    });
  }

  #timeTheNext(): void {
    clearTimeout(this.#timer);
    const [next] = this.#awaited;
    if (next) this.#timer = setTimeout(() => this.end(OVERRAN), next.seconds * 1000);
  }
}
