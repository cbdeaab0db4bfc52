// What passes between the page and a worker. Requests and replies are Rust's, and opaque here.

export type Order =
  | { module: WebAssembly.Module; facts: string }
  | { provider: string; gzipped: Uint8Array }
  | { request: Uint8Array };

export interface Outcome {
  reply?: Uint8Array<ArrayBuffer>;
  /** A provider without whose facts the reply is worth nothing. */
  missed?: string;
  died?: true;
}

/** See crates/web/src/bin/responder. */
export interface Responder {
  answer(request: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
  missed(): string | undefined;
  learn(provider: string, gzipped: Uint8Array): void;
}

/** What wasm-bindgen writes around the planner. */
export interface Glue {
  initSync(options: { module: WebAssembly.Module }): void;
  Responder: new (startingFacts: string) => Responder;
}
