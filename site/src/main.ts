// Starts the page: hands the editor and the file handling to the Rust app, and loads that.
import { Editor } from "./editor";
import { Uploads } from "./uploads";

Object.assign(globalThis, { PlanlabEditor: Editor, PlanlabUploads: Uploads });

// A phone's keyboard covers the page without resizing it, and would hide the plan's summary.
visualViewport?.addEventListener("resize", function (this: VisualViewport): void {
  if (this.scale !== 1) return;
  document.documentElement.style.setProperty("--window-height", `${this.height}px`);
  scrollTo(0, 0);
});

try {
  const app: { default: () => Promise<unknown> } = await import(
    new URL("../page.js", import.meta.url).href
  );
  await app.default();
} catch (error) {
  document
    .querySelector(".waiting")
    ?.replaceChildren(
      "The workbench could not start. It needs WebAssembly; the lesson reads without it.",
    );
  console.error(error);
}
