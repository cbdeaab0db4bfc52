// Two workers: one for the plan on the screen, and one for all else, so that a search for repairs
// never holds up a keystroke. The first begins with the page's starter, a part of the planner that
// is quicker to fetch; see docs/performance.md.
import { NOT_REACHED, Thread } from "./thread";

/** A sample has two variants, and each is a request. */
const WARM_UP_REQUESTS = 2;

export class Planner {
  readonly #factsPath: string;
  readonly #threads: { plans: Thread; others?: Thread };
  readonly #starter: Thread | undefined;
  #recent: Uint8Array[] = [];
  #askedTogether: Promise<unknown>[] = [];

  /** The paths are among the site's assets. The first worker starts at once. */
  constructor(factsPath: string, starterPath: string | undefined) {
    this.#factsPath = factsPath;
    this.#threads = { plans: new Thread(factsPath, starterPath) };
    this.#starter = starterPath ? this.#threads.plans : undefined;
  }

  /** It fails with a sentence for the reader. */
  async ask(request: Uint8Array, leadsToThePlan: boolean): Promise<Uint8Array> {
    const thread = this.#running(leadsToThePlan ? "plans" : "others");
    const isStarter = thread === this.#starter;
    if (isStarter) this.#recent = [...this.#recent, request].slice(-WARM_UP_REQUESTS);
    try {
      const answer = thread.ask(request);
      return await (leadsToThePlan ? this.#withItsFellows(answer) : answer);
    } catch (reason) {
      // The starter fails on reaching a part that it lacks.
      if (isStarter) thread.end();
      else if (reason !== NOT_REACHED) throw reason;
      return this.ask(request, leadsToThePlan);
    }
  }

  /** Puts the whole planner in the starter's place, warmed up so that no keystroke feels it. */
  async complete(): Promise<void> {
    if (this.#threads.plans !== this.#starter) return;
    const whole = new Thread(this.#factsPath);
    // After a failure, the next request that needs it tries again and reports what went wrong.
    await Promise.allSettled(this.#recent.map((request) => whole.ask(request)));
    if (whole.hasEnded || this.#threads.plans !== this.#starter) return whole.end();
    this.#threads.plans = whole;
    this.#starter.end();
  }

  /** What was asked together is answered together, so that two columns cost one frame. */
  async #withItsFellows(answer: Promise<Uint8Array>): Promise<Uint8Array> {
    const fellows = this.#askedTogether;
    if (fellows.push(answer) === 1) {
      setTimeout(() => {
        this.#askedTogether = [];
      });
    }
    // Its fellows are yet to be asked, and will have joined by then.
    await Promise.allSettled([answer]);
    await Promise.allSettled(fellows);
    return answer;
  }

  #running(job: "plans" | "others"): Thread {
    const thread = this.#threads[job];
    if (thread && !thread.hasEnded) return thread;
    this.#threads[job] = new Thread(this.#factsPath);
    return this.#threads[job];
  }
}
