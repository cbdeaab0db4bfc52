// Two workers: one for the plan on the screen, and one for all else, so that a search for repairs
// never holds up a keystroke. The first begins with the starter, a part of the planner that is
// quicker to fetch; see docs/performance.md.
import { Thread } from "./thread";

const WHOLE = "worker_bg.wasm";
/** A sample has two variants, and each is a request. */
const WARM_UP_REQUESTS = 2;

/** A queue of requests, and a worker that is started when there is none. */
class Lane {
  readonly #factsPath: string;
  #thread: Thread | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(factsPath: string) {
    this.#factsPath = factsPath;
  }

  ask(request: Uint8Array): Promise<Uint8Array> {
    return this.#inTurn(async () => {
      const thread = this.#thread ?? new Thread(WHOLE, this.#factsPath);
      this.#thread = thread;
      try {
        return await thread.ask(request);
      } catch (sentence) {
        thread.end();
        this.#thread = undefined;
        throw sentence;
      }
    });
  }

  /** Goes on with another worker, once the requests so far are answered. */
  takeOver(thread: Thread): Promise<void> {
    return this.#inTurn(async () => {
      this.#thread?.end();
      this.#thread = thread;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}

export class Planner {
  readonly #factsPath: string;
  readonly #plans: Lane;
  readonly #others: Lane;
  #isOnStarter: boolean;
  #recent: Uint8Array[] = [];

  /** The paths are among the site's assets. The first worker starts at once. */
  constructor(factsPath: string, starterPath: string | undefined) {
    this.#factsPath = factsPath;
    this.#plans = new Lane(factsPath);
    this.#others = new Lane(factsPath);
    this.#isOnStarter = starterPath !== undefined;
    void this.#plans.takeOver(new Thread(starterPath ?? WHOLE, factsPath));
  }

  /** It fails with a sentence for the reader. */
  async ask(request: Uint8Array, leadsToThePlan: boolean): Promise<Uint8Array> {
    if (!leadsToThePlan) return this.#others.ask(request);
    if (!this.#isOnStarter) return this.#plans.ask(request);
    this.#recent = [...this.#recent, request].slice(-WARM_UP_REQUESTS);
    // The starter dies on reaching a part that it lacks, and the lane then starts the whole.
    return this.#plans.ask(request).catch(() => {
      this.#isOnStarter = false;
      return this.#plans.ask(request);
    });
  }

  /** Puts the whole planner in the starter's place, warmed up so that no keystroke feels it. */
  async complete(): Promise<void> {
    if (!this.#isOnStarter) return;
    const whole = new Thread(WHOLE, this.#factsPath);
    try {
      for (const request of this.#recent) await whole.ask(request);
    } catch {
      // The next request that needs it tries again, and reports what went wrong.
      return whole.end();
    }
    await this.#plans.takeOver(whole);
    this.#isOnStarter = false;
  }
}
