// A web worker can only start from a script. This one hands each message to crates/worker.

declare function importScripts(url: string): void;
/** What wasm-bindgen writes around crates/worker. */
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
};

importScripts("../worker.js");

/** The first message is the compiled program, and each of the others is a request. */
self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>): void => {
  try {
    if (!(data instanceof Uint8Array)) wasm_bindgen.initSync({ module: data });
    const reply = data instanceof Uint8Array ? wasm_bindgen.answer(data) : new Uint8Array();
    postMessage(reply, { transfer: [reply.buffer] });
  } catch {
    // A panic has written its own message to the console.
    postMessage(null);
  }
};
