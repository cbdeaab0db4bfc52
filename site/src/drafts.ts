// A lesson's drafts in the browser's storage. Rust writes and reads their text.
//
// Each draft has a key of its own, and what is under a key never changes: an edit makes a new key
// and removes the one that it came from. So no tab can write over what another has saved.
import { download } from "./download";

const PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const RISK = "and will be lost when you leave. Share makes a link that holds it.";
const BLOCKED = `This browser blocks storage, so your work is not saved ${RISK}`;
const FULL = `The browser's storage for this site is full, so your latest work is not saved ${RISK} Discarding old work, in any lesson, makes room.`;

/** Where a tab was. */
interface Place {
  /** The key of the draft on the bench. Without one, the sample is there as its author wrote it. */
  open?: string;
  sample?: string;
  /** The key of the draft that a notice offers back, and why that was set aside. */
  offered?: string;
  cause?: string;
}

export class Drafts {
  readonly #placeKey: string;
  readonly #prefix: string;
  /** The drafts that this tab has read or written, by key. It removes no others. */
  #known = new Map<string, string>();
  /** The keys of the drafts that this tab has had open. */
  readonly #held = new Set<string | undefined>();
  readonly #unreadable = new Map<string, string>();
  #place: Place = {};
  #shelf: string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pause = PAUSE_MS;
  #hasFailed = false;
  #onDue: () => void = () => {};

  constructor(lesson: string) {
    this.#placeKey = `planlab/place/${lesson}`;
    this.#prefix = `planlab/draft/${lesson}/`;
    const keys = this.#storedKeys();
    for (const key of keys) this.#known.set(key, localStorage.getItem(key) ?? "");
    if (keys.length === 0) return;
    // This tab's own place comes first, and then that of the tab that saved last.
    const places = [() => sessionStorage, () => localStorage].map((it) => this.#readPlace(it));
    const isGood = (place?: Place): boolean =>
      place !== undefined && (place.open === undefined || this.#known.has(place.open));
    this.#place = places.find(isGood) ?? { open: keys.at(-1) };
    this.#held.add(this.#place.open);
    if (this.cause) this.#held.add(this.#place.offered);
  }

  /** Oldest first, but with the one that is offered back on top. */
  found(): string[] {
    const offered = this.#known.get(this.#place.offered ?? "");
    const texts = [...new Set(this.#known.values())];
    return texts.sort((one, other) => Number(one === offered) - Number(other === offered));
  }

  wasOpen(draft: string): boolean {
    return this.#known.get(this.#place.open ?? "") === draft;
  }

  get sample(): string {
    return this.#place.sample ?? "";
  }

  get cause(): string {
    const { open, offered = "", cause = "" } = this.#place;
    return offered !== open && this.#known.has(offered) ? cause : "";
  }

  /** Keeps a draft that Rust cannot read from being removed. */
  leaveAlone(draft: string): void {
    for (const [key, text] of this.#known) {
      if (text === draft && this.#known.delete(key)) this.#unreadable.set(key, text);
    }
  }

  downloadUnreadable(): void {
    download("planlab-draft.txt", new Blob([[...this.#unreadable.values()].join("\n")]));
  }

  discardUnreadable(): void {
    for (const key of this.#unreadable.keys()) localStorage.removeItem(key);
    this.#unreadable.clear();
    this.changed();
  }

  /** `onDue` is to call `save`. */
  start(onDue: () => void): void {
    this.#onDue = onDue;
    const flush = (): void => {
      if (this.#timer !== undefined || this.#hasFailed) this.#saveNow();
    };
    addEventListener("pagehide", flush);
    document.addEventListener("visibilitychange", flush);
    addEventListener("beforeunload", (event) => {
      flush();
      if (this.#hasFailed) event.preventDefault();
    });
    const holdOn = (): void => {
      if (this.#lost(this.#known).length > 0) this.#saveNow();
    };
    addEventListener("storage", holdOn);
    addEventListener("pageshow", holdOn);
  }

  changed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#saveNow(), this.#pause);
  }

  /** Takes the work that is set aside, oldest first, for the saves that follow. */
  shelve(drafts: string[]): void {
    this.#shelf = drafts;
  }

  /** Saves all or nothing. Returns a sentence if it was nothing. */
  save(open: string | undefined, sample: string, cause: string): string {
    const wanted = new Set(open === undefined ? this.#shelf : [...this.#shelf, open]);
    this.#hasFailed = false;
    if (wanted.size === 0 && this.#known.size === 0) return "";

    const known = new Map([...this.#known].filter(([, text]) => wanted.has(text)));
    const keys = new Map([...known].map(([key, text]) => [text, key]));
    // Removals come first, to make room.
    const writes = new Map<string, string | null>();
    for (const key of this.#known.keys()) if (!known.has(key)) writes.set(key, null);
    for (const text of [...wanted].filter((it) => !keys.has(it))) {
      const key = this.#newKey(writes.size);
      keys.set(text, key);
      known.set(key, text);
      writes.set(key, text);
    }
    const keyOf = (text?: string): string | undefined => text && keys.get(text);
    const place = { open: keyOf(open), sample, offered: keyOf(this.#shelf.at(-1)), cause };
    const placeText = JSON.stringify(place);
    try {
      this.#held.add(place.open);
      for (const [key, text] of this.#lost(known)) writes.set(key, text);
      if (placeText !== JSON.stringify(this.#place)) writes.set(this.#placeKey, placeText);
      writeAll(localStorage, writes);
    } catch (error) {
      this.#hasFailed = true;
      return error instanceof Error && error.name === "QuotaExceededError" ? FULL : BLOCKED;
    }
    this.#known = known;
    this.#place = place;
    const isEmpty = this.#storedKeys().length === 0;
    if (isEmpty) localStorage.removeItem(this.#placeKey);
    attempt(() => write(sessionStorage, this.#placeKey, isEmpty ? null : placeText));
    return "";
  }

  /** Another tab may go on from a draft that was worked on here, and so remove it. */
  #lost(drafts: Map<string, string>): [string, string][] {
    return [...drafts].filter(([key]) => this.#held.has(key) && localStorage.getItem(key) === null);
  }

  #saveNow(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const start = performance.now();
    this.#onDue();
    // Work that is slow to save waits for a longer break in the typing.
    this.#pause = Math.min(PAUSE_MS + 20 * (performance.now() - start), LONGEST_PAUSE_MS);
  }

  /** Keys sort by age. */
  #newKey(position: number): string {
    const unique = crypto.getRandomValues(new Uint32Array(1)).join();
    return `${this.#prefix}${Date.now()}-${String(position).padStart(3, "0")}-${unique}`;
  }

  #storedKeys(): string[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(this.#prefix)).sort();
  }

  #readPlace(storage: () => Storage): Place | undefined {
    return attempt(() => {
      const { open, sample, offered, cause } = JSON.parse(storage().getItem(this.#placeKey) ?? "");
      const parts: unknown[] = [open ?? "", sample, offered ?? "", cause];
      const isWhole = parts.every((part) => typeof part === "string");
      return isWhole ? { open: open ?? undefined, sample, offered, cause } : undefined;
    });
  }
}

/** For what can be done without: even naming a storage throws where it is blocked. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function write(storage: Storage, key: string, text: string | null): void {
  if (text === null) storage.removeItem(key);
  else storage.setItem(key, text);
}

/** If a write fails, those before it are taken back. */
function writeAll(storage: Storage, writes: Map<string, string | null>): void {
  const done: [string, string | null][] = [];
  try {
    for (const [key, text] of writes) {
      const before = storage.getItem(key);
      write(storage, key, text);
      done.unshift([key, before]);
    }
  } catch (error) {
    for (const [key, before] of done) write(storage, key, before);
    throw error;
  }
}
