// Makes a starter for each page: the planner without the functions that the page's first plan never
// calls. It computes what the whole does, or traps. crates/pages runs this in the folder of assets,
// with the rehearsals on standard input.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { runInNewContext } from "node:vm";
import binaryen from "binaryen";

const UNCUT = "starter_bg.wasm";

/** @typedef {{ starter: string, facts: string, requests: number[][] }} Rehearsal */

/**
 * @param {(module: binaryen.Module, body: number, position: number, results: number) => number} change
 *   Gives each function its new body.
 * @returns {binaryen.Module}
 */
function rewritten(change) {
  const module = binaryen.readBinary(readFileSync(UNCUT));
  for (let position = 0; position < module.getNumFunctions(); position++) {
    const it = module.getFunctionByIndex(position);
    const { body, results } = binaryen.getFunctionInfo(it);
    // @ts-expect-error The package's types put this on the wrong object.
    if (body) binaryen.Function.setBody(it, change(module, body, position, results));
  }
  return module;
}

/** @returns {WebAssembly.Module} The planner, in which each function reports its position. */
function watchedPlanner() {
  const watched = rewritten((module, body, position, results) => {
    const report = module.call("called", [module.i32.const(position)], binaryen.none);
    return module.block(null, [report, body], results);
  });
  watched.addFunctionImport("called", "rehearsal", "called", binaryen.i32, binaryen.none);
  return new WebAssembly.Module(new Uint8Array(watched.emitBinary()));
}

/**
 * @param {WebAssembly.Module} watched
 * @param {Rehearsal} rehearsal
 * @returns {Set<number>} The positions of the functions that it calls.
 */
function rehearse(watched, { facts, requests }) {
  /** @type {Set<number>} */
  const called = new Set();
  class Instance extends WebAssembly.Instance {
    /** @param {WebAssembly.Module} module @param {WebAssembly.Imports} imports */
    constructor(module, imports) {
      super(module, { ...imports, rehearsal: { called: called.add.bind(called) } });
    }
  }
  /** @type {import("../src/orders").Glue} */
  const glue = runInNewContext(`${readFileSync("starter.js", "utf8")}; wasm_bindgen`, {
    WebAssembly: { Module: WebAssembly.Module, Instance },
    Object,
    TextDecoder,
    TextEncoder,
    console,
  });
  glue.initSync({ module: watched });
  const responder = new glue.Responder(readFileSync(facts, "utf8"));
  for (const request of requests) {
    responder.answer(new Uint8Array(request));
    const missed = responder.missed();
    if (missed) throw new Error(`${facts} lacks a type of the provider ${missed}`);
  }
  return called;
}

// Inlining a trap shows which code can only lead to one, and the rest clears up after that. The
// full optimiser would take minutes, and would sort the functions in a way that compresses worse.
const PASSES = `inlining dce remove-unused-module-elements inlining dce
  remove-unused-module-elements remove-unused-brs vacuum simplify-locals
  coalesce-locals merge-blocks remove-unused-names vacuum reorder-locals
  duplicate-function-elimination`.split(/\s+/);

// Functions that stay apart compress better.
binaryen.setOneCallerInlineMaxSize(0);
const watched = watchedPlanner();
for (const rehearsal of /** @type {Rehearsal[]} */ (await json(process.stdin))) {
  const called = rehearse(watched, rehearsal);
  const starter = rewritten((module, body, position) =>
    called.has(position) ? body : module.unreachable(),
  );
  starter.runPasses(PASSES);
  writeFileSync(rehearsal.starter, starter.emitBinary());
  starter.dispose();
}
rmSync(UNCUT);
