// Runs the planner, one order at a time. It fetches nothing and holds nothing that matters.
import type { Glue, Order, Outcome, Responder } from "./orders";

declare function importScripts(url: string): void;
declare const wasm_bindgen: Glue;

// The worker is named after its binary.
importScripts(`../${self.name}.js`);

let responder: Responder;

function carryOut(order: Order): Outcome {
  if ("module" in order) {
    wasm_bindgen.initSync({ module: order.module });
    responder = new wasm_bindgen.Responder(order.facts);
  } else if ("provider" in order) {
    responder.learn(order.provider, order.gzipped);
  } else {
    return { reply: responder.answer(order.request), missed: responder.missed() };
  }
  return {};
}

self.onmessage = ({ data }: MessageEvent<Order>): void => {
  try {
    const outcome = carryOut(data);
    postMessage(outcome, { transfer: outcome.reply ? [outcome.reply.buffer] : [] });
  } catch {
    // A panic has written its own message to the console.
    postMessage({ died: true } satisfies Outcome);
  }
};
