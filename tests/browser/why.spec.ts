import { expect } from "@playwright/test";
import { type LessonPage, NO_CHANGES, summary, test } from "./lesson-page";

const MIGRATE = "Migrate to for_each";

async function accept(lesson: LessonPage, repair: string): Promise<void> {
  await lesson.button(repair).click();
  await lesson.button("Accept").click();
  await expect(lesson.button("Undo the repair")).toBeFocused();
}

test("bystanders are marked, and a row's causes lead to the edit", async ({ lesson, page }) => {
  await lesson.open();
  await expect(lesson.plan.locator(".verdict")).toHaveText("Nothing in this plan is destroyed.");
  await lesson.load("Remove the second of five");
  await lesson.toggle("side by side");
  await expect(lesson.plan.locator(".verdict")).toHaveText([
    "4 are destroyed. Your edit named 1.",
    "1 is destroyed: the one you removed.",
  ]);
  await expect(lesson.plan.locator(".picture-row", { hasText: "by the shift" })).toHaveText([
    /gamma.*now wanted at web\[1\]/,
    /delta.*now wanted at web\[2\]/,
    /epsilon.*now wanted at web\[3\]/,
  ]);
  await expect(lesson.plan.locator(".slide")).toHaveCount(3);

  await lesson.openFile("network.tf");
  await lesson.row("aws_instance.web[2]").press("Enter");
  const steps = page.getByRole("list", { name: "Chain of causes" }).getByRole("listitem");
  await expect(steps.first()).toContainText('You removed "beta" from var.names');
  await steps.first().getByRole("button").press("Enter");
  await expect(lesson.editor).toBeFocused();
  await expect(lesson.editor).toContainText('variable "names"');
});

test("the diagram follows the damage to what depends on it", async ({ lesson, page }) => {
  await lesson.open();
  await lesson.load("Drop subnet b");
  await lesson.toggle("count");
  await expect(page.getByRole("figure", { name: "How far it reaches" })).toHaveText(
    /aws_subnet.*2 of 3 destroyed.*through subnet_id.*aws_instance\.web/,
  );
});

test("the verdict warns of a survivor, and admits what it cannot tell", async ({ lesson }) => {
  await lesson.open("quiet-shift/");
  await lesson.load("Remove the second disk");
  await expect(lesson.plan.getByText(/^Warning: You removed .* but it survives/)).toHaveCount(1);
  await lesson.load("Fewer runners, and no bastion");
  await expect(lesson.plan).toContainText("cannot be told apart");
  await expect(lesson.button("Copy as Markdown")).toBeEnabled();
  await expect(lesson.button(MIGRATE)).toHaveCount(0);
});

test("the explanation copies as Markdown", async ({ lesson, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lesson.open();
  await lesson.load("Take out one worker");
  await lesson.button("Copy as Markdown").click();
  await expect(lesson.button("Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("2 are destroyed. Your edit named 1.");
  expect(copied).toContain("`aws_instance.web[2]`");
});

test("a migration is shown first, and undoing it loses no text", async ({ lesson, page }) => {
  await lesson.open();
  await lesson.load("Remove the second of five");
  await expect(lesson.button("Write the moved blocks")).toHaveCount(0);
  await lesson.button(MIGRATE).click();
  const sheet = page.getByRole("dialog", { name: MIGRATE });
  await expect(sheet.getByRole("group", { name: "Before" })).toContainText(summary(3, 0, 4));
  await expect(sheet.getByRole("group", { name: "After" })).toContainText(summary(0, 0, 1));
  await expect(sheet.getByRole("deletion").first()).toContainText("count");
  await expect(sheet.getByRole("insertion").first()).toContainText("for_each");
  await expect(sheet).toContainText("Confirm it with a real plan");
  await page.keyboard.press("Escape");
  await expect(lesson.button(MIGRATE)).toBeFocused();
  await lesson.expectSummary(summary(3, 0, 4));

  await accept(lesson, MIGRATE);
  await lesson.toggle("side by side");
  await lesson.expectSummary(summary(0, 0, 1), summary(0, 0, 1));
  await lesson.append("# mine\n");
  await lesson.button("Undo the repair").click();
  await lesson.expectSummary(summary(3, 0, 4), summary(0, 0, 1));
  await lesson.timeline.last().click();
  await expect(lesson.editor).toContainText("# mine");
});

test("a counted row can be migrated before anything is removed", async ({ lesson }) => {
  await lesson.open();
  await lesson.row("aws_instance.web[0]").click();
  await accept(lesson, MIGRATE);
  await expect(lesson.row('aws_instance.web["alpha"]')).toContainText("moved");
  await lesson.expectSummary(NO_CHANGES);
});

test("moved blocks keep objects that have new addresses", async ({ lesson }) => {
  await lesson.open();
  await lesson.load("Switch live workers to for_each");
  await accept(lesson, "Write the moved blocks");
  await lesson.expectSummary(NO_CHANGES);
  await expect(lesson.editor).toContainText('aws_instance.web["alpha"]');
});

test("the state mv commands renumber the simulated state", async ({ lesson, page }) => {
  await lesson.open();
  await lesson.load("Take out one worker");
  await lesson.button("Renumber the state").click();
  await expect(page.getByRole("dialog")).toContainText(
    "terraform state mv 'aws_instance.web[2]' 'aws_instance.web[1]'",
  );
  await lesson.button("Accept").click();
  await lesson.expectSummary(summary(0, 0, 1));
  await lesson.button("Undo the repair").click();
  await lesson.expectSummary(summary(1, 0, 2));
});

test("repairs are offered where prevent_destroy allows no plan", async ({ lesson }) => {
  await lesson.open();
  await lesson.load("Insert at the front");
  await lesson.toggle("count");
  await lesson.openFile("workers.tf");
  await lesson.typeAtEndOf("length(var.names)", "\nlifecycle { prevent_destroy = true }");
  await expect(lesson.plan).toContainText("Instance cannot be destroyed");
  await accept(lesson, MIGRATE);
  await lesson.expectSummary(summary(1, 0, 0));
});

test("a refusal names the expression in the way, and changes nothing", async ({ lesson, page }) => {
  await lesson.open();
  await lesson.openFile("workers.tf");
  await lesson.append('\nresource "terraform_data" "spare" {\n  count = 2\n}\n');
  await lesson.row("terraform_data.spare[0]").click();
  await lesson.button("Why not migrate?").click();
  const sheet = page.getByRole("dialog", { name: MIGRATE });
  await expect(sheet.getByRole("figure", { name: "In the way" })).toContainText("count = 2");
  await expect(lesson.button("Accept")).toHaveCount(0);
  await sheet.getByRole("button", { name: /^workers.tf line/ }).click();
  await expect(lesson.editor).toBeFocused();
  await lesson.expectSummary(summary(2, 0, 0));
});
