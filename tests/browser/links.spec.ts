import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DRAFTS, draftIn, editedMark, fragmentOf, notices, reload, share, store } from "./keeping";
import { LessonPage, NO_CHANGES, summary } from "./lesson-page";
import { test } from "./playground-page";

const FIXTURE = `#${readFileSync(join(__dirname, "../formats/link-1.txt"), "utf8").trim()}`;

test("a link is copied, and opens the work in another browser", async ({
  lesson,
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lesson.open();
  await lesson.load("Take out one worker");
  await lesson.apply();
  await lesson.toggle("side by side");
  await lesson.typeAtEndOf('"gamma",', ' "shared",');
  const link = await share(lesson);
  await expect(page.getByRole("dialog")).toContainText("Copied to the clipboard.");
  await expect(page.getByRole("dialog")).not.toContainText("very long");
  await expect(page.getByRole("textbox", { name: "Link" })).not.toBeEditable();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  const friend = new LessonPage(await browser.newPage());
  await friend.open(link);
  await friend.expectSummary(summary(1, 0, 0), summary(1, 0, 0));
  await expect(friend.timeline).toHaveText(["Applied", "You applied"]);
  await reload(friend);
  await expect(friend.editor).toContainText('"shared"');
  await friend.page.close();
});

test("a refused clipboard and a very long link are said so", async ({ lesson, page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
  });
  await lesson.open();
  await lesson.append(`# ${randomBytes(9000).toString("base64")}`);
  expect((await share(lesson)).length).toBeGreaterThan(12_000);
  await expect(page.getByRole("dialog")).toContainText("Copy it from the field.");
  await expect(page.getByRole("dialog")).toContainText("very long");
  await expect(page.getByRole("textbox", { name: "Link" })).toBeFocused();
});

for (const way of ["with the page", "in an open tab"]) {
  test(`a link of format 1 that comes ${way} leaves the draft one click away`, async ({
    lesson,
    page,
  }) => {
    await lesson.open();
    await lesson.append("# mine");
    if (way === "with the page") await page.goto("lessons/");
    await page.goto(`./${FIXTURE}`);
    await expect(lesson.editor).toContainText('"délta"');
    await lesson.expectSummary(summary(1, 0, 0), summary(1, 0, 0));
    await expect(editedMark(lesson)).toBeHidden();

    await lesson.append("# since");
    await reload(lesson);
    await expect(lesson.editor).toContainText("# since");
    await expect(editedMark(lesson)).toBeVisible();
    await lesson.button("Back to your draft").click();
    await expect(lesson.editor).toContainText("# mine");
    await lesson.picker.selectOption({ label: "From a link 1: Take out one worker" });
    await expect(lesson.editor).toContainText("# since");
  });
}

test("a bad link says why, and an anchor is no link", async ({ lesson, page }) => {
  await lesson.open("./#workbench");
  await expect(notices(lesson)).toBeEmpty();
  await lesson.typeAtEndOf('"gamma",', ' "mine",');
  const outOfRange = JSON.stringify({ ...JSON.parse(draftIn(FIXTURE)), now: 99 });
  const links = [
    [FIXTURE.slice(0, -40), "cut short or damaged"],
    [`${FIXTURE.slice(0, 200)}xyz${FIXTURE.slice(203)}`, "cut short or damaged"],
    ["#share=", "cut short or damaged"],
    [fragmentOf(outOfRange), "cut short or damaged"],
    [FIXTURE.replace("=1.", "=3."), "newer release"],
    [fragmentOf(Buffer.alloc(300_000_000)), "8 MB unpacked"],
  ] as const;
  for (const [fragment, reason] of links) {
    await page.evaluate((fragment) => location.assign(fragment), fragment);
    await expect(notices(lesson)).toContainText(reason);
    await lesson.button("Dismiss").click();
  }
  await reload(lesson);
  await expect(notices(lesson)).toContainText("holds too much");
  await lesson.expectSummary(summary(1, 0, 0));
});

test("a link holds no imported state, and names the variables that it holds", async ({
  playground,
}) => {
  const { page } = playground;
  const outputs = { password: { value: "hunter2", type: "string" } };
  await playground.drop({
    "main.tf": 'variable "token" {\n  default = ""\n}\n',
    "terraform.tfvars": 'token = "swordfish"\n',
    "terraform.tfstate": JSON.stringify({ version: 4, serial: 1, outputs, resources: [] }),
  });
  await expect(playground.receipt).toContainText("Planned against");
  expect(draftIn(await share(playground))).toMatch(/^(?!.*hunter2).*swordfish/);
  await expect(page.getByRole("dialog")).toContainText("It holds terraform.tfvars.");
  await expect(page.getByRole("dialog")).toContainText("that you brought is left out");
  await playground.button("Close").click();

  await playground.button("Delete terraform.tfvars").click();
  const link = await share(playground);
  expect(draftIn(link)).not.toMatch(/hunter2|swordfish/);
  await playground.button("Close").click();
  await page.goto(link);
  await expect(playground.receipt).toContainText("a state is never saved or shared");
  await playground.expectSummary(NO_CHANGES);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the notices and dialogs, ${colorScheme}`, async ({ lesson, page }) => {
    await page.emulateMedia({ colorScheme });
    await store(page, { [`${DRAFTS}1`]: "damaged" });
    await lesson.open();
    await lesson.append("# first");
    await lesson.button("Reset").click();
    await lesson.append(`# ${randomBytes(9000).toString("base64")}`);
    await lesson.settle();
    await lesson.expectAccessible();
    await share(lesson);
    await lesson.expectAccessible();
    await lesson.button("Close").click();
    await lesson.picker.selectOption({ label: "Discard some of these…" });
    await expect(lesson.button("Discard all")).toBeVisible();
    await lesson.expectAccessible();
  });
}
