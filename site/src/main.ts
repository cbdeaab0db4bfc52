// Starts the page: hands the planner, the editor and storage to the Rust app, and loads that.
import { adoptEditorStyles } from "./adopted-styles";
import { ignoreSecondClicks } from "./double-click";
import { Drafts } from "./drafts";
import { Editor } from "./editor";
import * as links from "./links";
import { ListPart } from "./list-part";
import { keepForOffline } from "./offline";
import { Planner } from "./planner";

/** The first plan is painted before the rest of the site competes with it. */
const REST_AFTER_MILLISECONDS = 200;

adoptEditorStyles();
ignoreSecondClicks();
customElements.define("list-part", ListPart);

// A phone's keyboard covers the page without resizing it, and would hide the plan's summary.
visualViewport?.addEventListener("resize", function (this: VisualViewport): void {
  if (this.scale !== 1) return;
  document.documentElement.style.setProperty("--window-height", `${this.height}px`);
  scrollTo(0, 0);
});

/** Calls `listener` each time that a plan has been drawn, before it is painted. */
function onPlan(workbench: HTMLElement, listener: () => void): void {
  const observer = new MutationObserver(() => {
    if (workbench.querySelector("[data-busy='false']")) listener();
  });
  observer.observe(workbench, { subtree: true, attributeFilter: ["data-busy"] });
}

async function firstPlan(workbench: HTMLElement): Promise<void> {
  await new Promise<void>((resolve) => onPlan(workbench, resolve));
  await new Promise((resolve) => setTimeout(resolve, REST_AFTER_MILLISECONDS));
}

async function start(workbench: HTMLElement): Promise<void> {
  const { app, facts = "", starter } = workbench.dataset;
  const isSiteKept = Boolean(navigator.serviceWorker?.controller);
  const planner = new Planner(facts, isSiteKept ? undefined : starter);
  Object.assign(globalThis, {
    planlabPlanner: planner,
    PlanlabDrafts: Drafts,
    PlanlabEditor: Editor,
    PlanlabLinks: links,
  });
  // Measuring lays the page out, in the time that would be spent waiting for the next frame.
  onPlan(workbench, () => workbench.offsetHeight);
  void firstPlan(workbench)
    .then(() => planner.complete())
    .then(keepForOffline);
  const glue: { default: () => Promise<unknown> } = await import(
    new URL(`../${app}.js`, import.meta.url).href
  );
  await glue.default();
}

const workbench = document.getElementById("workbench") as HTMLElement;
start(workbench).catch((error: unknown) => {
  const note = globalThis.WebAssembly
    ? "The workbench could not start. Check the connection, and reload."
    : "The workbench needs WebAssembly, which this browser lacks or has turned off. The lesson reads without it.";
  workbench.querySelector(".waiting")?.replaceChildren(note);
  console.error(error);
});
