import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { NO_CHANGES, summary, test } from "./lesson-page";

test("every lesson is in the index, leads to the next, and loads all its samples", async ({
  lesson,
  page,
}) => {
  test.slow();
  await page.goto("lessons/");
  const titles = await page.getByRole("listitem").locator("strong").allTextContents();
  expect(titles.length).toBeGreaterThan(1);
  await page.getByRole("link", { name: titles[0] }).click();
  for (const title of titles) {
    await expect(page).toHaveTitle(`${title} · planlab`);
    await lesson.settle();
    for (const sample of await lesson.picker.locator("option").allTextContents()) {
      await lesson.picker.selectOption({ label: sample });
      await lesson.settle();
      await expect(lesson.plan, sample).toContainText(/Plan: \d|Error: /);
    }
    await page.getByRole("navigation", { name: "Other lessons" }).getByRole("link").last().click();
  }
  await expect(page).toHaveURL(/lessons\/$/);
});

test("the site works under a sub-path", async ({ lesson, context, page }) => {
  await context.route("**/*", async (route) => {
    const url = route.request().url();
    if (!url.includes("/under/here/")) return route.abort();
    await route.fulfill({ response: await route.fetch({ url: url.replace("/under/here", "") }) });
  });
  await lesson.open("under/here/");
  await page.getByRole("link", { name: /^Next/ }).click();
  await expect(page).toHaveURL(/under\/here\/quiet-shift\/$/);
  await lesson.expectSummary(NO_CHANGES);
});

test("the lesson reads when the app cannot load", async ({ lesson, page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByText("The workbench could not start.")).toBeVisible();
  await expect(lesson.text).toContainText("Take out one worker");
});

test("the keyboard alone reaches the editor, and leaves it", async ({ lesson, page }) => {
  await lesson.open();
  for (const key of ["Tab", "Enter", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  await lesson.expectSummary(summary(1, 0, 2));
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await lesson.expectSummary(summary(0, 0, 1));

  await lesson.editor.focus();
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("tab", { name: "Terraform output", selected: true })).toBeFocused();
});

test("on a phone each pane is one tap away, with the summary in sight", async ({
  lesson,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await lesson.open();
  await lesson.load("Take out one worker");
  const panes = {
    Editor: lesson.editor,
    Plan: lesson.row("aws_instance.web[1]"),
    Lesson: lesson.button("Load this edit: Take out one worker"),
  };
  for (const [name, content] of Object.entries(panes)) {
    await lesson.button(name).click();
    await expect(content).toBeInViewport();
    await expect(lesson.plan.getByText(summary(1, 0, 2))).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} scheme`, async ({ lesson, page }) => {
    const check = async (): Promise<void> => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`));
      expect(found).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await page.goto("lessons/");
    await check();
    await lesson.open();
    await lesson.load("Drop subnet b");
    await lesson.row("aws_instance.web[1]").click();
    await expect(lesson.comparison).toBeVisible();
    await check();
    await lesson.apply();
    await lesson.show("Cloud");
    await lesson.objects("alpha").first().click();
    await lesson.append("{");
    await lesson.settle();
    await check();
  });
}
