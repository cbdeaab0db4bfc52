import { brotliCompressSync } from "node:zlib";
import { expect } from "@playwright/test";
import { builtRelease, pagesOf } from "./host";
import { NO_CHANGES, summary, test } from "./lesson-page";

const BUDGET_BYTES = 780_000;

function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

test("the first lesson reaches its first plan within the budget", async ({
  lesson,
  context,
  page,
}) => {
  const paths: string[] = [];
  let soFar: string[] = [];
  context.on("request", (request) => paths.push(new URL(request.url()).pathname.slice(1)));
  page.on("console", (message) => {
    if (message.text() === "first plan" && soFar.length === 0) soFar = [...paths];
  });
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector(".picture-row")) console.debug("first plan");
    }).observe(document, { subtree: true, childList: true });
  });
  await lesson.open();
  await lesson.expectSummary(NO_CHANGES);

  const release = builtRelease();
  const sizes = soFar
    .filter((path) => !path.endsWith(".woff2"))
    .map((path) => brotliCompressSync(release.get(path || "index.html") ?? "").length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first lesson takes ${Math.round(total / 1000)} kB to its first plan.`);
  expect(soFar.filter((path) => path.endsWith(".wasm"))).toHaveLength(2);
  expect(total).toBeLessThanOrEqual(BUDGET_BYTES);
});

test("the starter alone gives each page its first plan", async ({ lesson, page }) => {
  await page.route("**/worker_bg.wasm", (route) => route.abort());
  for (const path of pagesOf(builtRelease()).filter((it) => it !== "lessons/")) {
    await lesson.open(`./${path}`);
    await expect(lesson.plan.locator(".summary").first(), path).toContainText("Plan: ");
  }
});

test("an edit that is beyond the starter waits for the whole planner", async ({ lesson, page }) => {
  const whole = gate();
  await page.route("**/worker_bg.wasm", (route) => whole.opened.then(() => route.continue()));
  await lesson.open();
  await lesson.append('output "digest" {\n  value = md5(yamlencode(var.names))\n}\n');
  await expect(lesson.plan).toHaveAttribute("data-busy", "true");
  whole.open();
  await lesson.show("Terraform output");
  await expect(lesson.plan).toContainText(/digest = "[0-9a-f]{32}"/);
});

test("without the starter, the whole planner gives the first plan", async ({ lesson, page }) => {
  await page.route("**/starters/*", (route) => route.abort());
  await lesson.open();
  await lesson.load("Take out one worker");
  await lesson.expectSummary(summary(1, 0, 2));
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("each page has its text, and a title and description of its own", async ({ page }) => {
    const paths = pagesOf(builtRelease()).filter((path) => path !== "");
    const [titles, descriptions] = [new Set<string>(), new Set<string | null>()];
    for (const path of paths) {
      await page.goto(path);
      titles.add(await page.title());
      descriptions.add(await page.locator("meta[name='description']").getAttribute("content"));
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    }
    expect([titles.size, descriptions.size]).toEqual([paths.length, paths.length]);
  });
});

test("without WebAssembly the lesson reads, with a note", async ({ lesson, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto("./");
  await expect(page.getByText("The workbench needs WebAssembly")).toBeVisible();
  await expect(lesson.text).toContainText("Take out one worker");
});

test("the lesson reads when the app cannot be fetched", async ({ lesson, page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByText("The workbench could not start.")).toBeVisible();
  await expect(lesson.text).toContainText("Take out one worker");
});

for (const width of [1440, 390]) {
  test(`at ${width} px, nothing jumps when the app arrives`, async ({ lesson, page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const path of pagesOf(builtRelease()).filter((it) => it !== "lessons/")) {
      const wasm = gate();
      await page.route("**/*.wasm", (route) => wasm.opened.then(() => route.continue()));
      await page.goto(`./${path}`, { waitUntil: "domcontentloaded" });
      const places = (): Promise<number[]> =>
        page
          .locator(".text > *")
          .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().y));
      await page.evaluate(() => document.fonts.ready);
      const before = await places();
      const shifts = await page.evaluateHandle(() => {
        const seen: PerformanceEntry[] = [];
        const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
        observer.observe({ type: "layout-shift" });
        return seen;
      });
      wasm.open();
      await lesson.settle();
      expect(await places(), path).toEqual(before);
      const score = await shifts.evaluate((seen) =>
        seen.reduce((sum, it) => sum + it.toJSON().value, 0),
      );
      expect(score, path).toBeLessThan(0.01);
    }
  });
}
