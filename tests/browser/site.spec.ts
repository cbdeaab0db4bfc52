import { expect } from "@playwright/test";
import { test } from "./lesson-page";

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

test("the licences cover fonts, scripts and Rust crates", async ({ page }) => {
  await page.goto("lessons/");
  await page.getByRole("link", { name: "Licences" }).click();
  for (const name of ["@fontsource-variable/inter", "@codemirror/view", "hcl-edit", "leptos"]) {
    await expect(page.locator("body")).toContainText(name);
  }
});
