import { expect } from "@playwright/test";
import { summary } from "./lesson-page";
import { test } from "./playground-page";

const MANY = { "main.tf": 'resource "terraform_data" "web" {\n  count = 3000\n}\n' };

for (const width of [1440, 390]) {
  test(`at ${width} px, a long plan draws only the rows near the view`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await playground.drop(MANY);
    await playground.expectSummary(summary(3000, 0, 0));
    const scrollToEnd = (): Promise<void> =>
      playground.plan.locator("list-part").last().scrollIntoViewIfNeeded();
    const rows = playground.plan.locator(".picture-row");
    await playground.row("terraform_data.web[1]").click();
    await expect(playground.plan.getByRole("list", { name: "Chain of causes" })).toBeInViewport();
    await scrollToEnd();
    await expect(playground.row("terraform_data.web[2999]")).toBeVisible();
    await expect(playground.row("terraform_data.web[30]")).toHaveCount(0);
    await expect(playground.row("terraform_data.web[1]")).toHaveAttribute("aria-expanded", "true");
    expect(await rows.count()).toBeLessThanOrEqual(120);

    await playground.show("Terraform output");
    await scrollToEnd();
    await expect(playground.plan.locator(".output")).toContainText(summary(3000, 0, 0));
    expect(await playground.plan.locator(".output .line").count()).toBeLessThanOrEqual(300);
  });
}

test("the keyboard walks on into rows that were not drawn", async ({ playground, page }) => {
  await playground.drop(MANY);
  await playground.row("terraform_data.web[0]").focus();
  for (let index = 1; index <= 90; index++) {
    await page.keyboard.press("Tab");
    await expect(playground.row(`terraform_data.web[${index}]`)).toBeFocused();
  }
});

test("lines out of view catch up with an edit", async ({ playground }) => {
  await playground.drop({ "main.tf": 'resource "terraform_data" "web" {\n  count = 10\n}\n' });
  await playground.show("Terraform output");
  await playground.typeAtEndOf("count = 10", "0");
  await playground.expectSummary(summary(100, 0, 0));
  const last = playground.plan.locator(".output .line", { hasText: "Plan: " });
  await expect(last).toHaveText(summary(100, 0, 0));
  await expect(last).not.toBeInViewport();
});
