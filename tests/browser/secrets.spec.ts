import { expect } from "@playwright/test";
import { draftIn, expectSaved, notices, reload, share, stored } from "./keeping";
import { NO_CHANGES, summary } from "./lesson-page";
import { type PlaygroundPage, test, zip } from "./playground-page";

const SECRET = "hunter2";
const MAIN = `variable "token" {}
resource "terraform_data" "a" {
  input = [var.token, file("init.sh")]
}
`;
const PROJECT = { "main.tf": MAIN, "init.sh": "echo hello" };

async function expectNoSecret(playground: PlaygroundPage): Promise<void> {
  expect(draftIn(await share(playground))).not.toContain(SECRET);
  await playground.button("Close").click();
  await expect.poll(() => stored(playground)).not.toContain(SECRET);
}

test("a folder's other files are neither saved nor shared", async ({ playground, page }) => {
  await playground.drop({
    "app.zip": zip({
      ...PROJECT,
      "terraform.tfvars": 'token = "dev"',
      "prod.tfvars": `token = "${SECRET}"`,
      ".env": `KEY=${SECRET}`,
      "keys/id_rsa": SECRET,
    }),
  });
  await playground.expectSummary(summary(1, 0, 0));
  await expectSaved(playground, "echo hello");
  await expect(page.getByText("not read, not saved")).toHaveCount(3);
  await expectNoSecret(playground);

  await share(playground);
  const listed = page.getByRole("list", { name: "Files in the link" }).getByRole("listitem");
  await expect(listed).toHaveText(["init.sh", "main.tf", "terraform.tfvars"]);
  await expect(page.getByRole("dialog")).toContainText(".env, keys/id_rsa, prod.tfvars");
  await playground.expectAccessible();
  await reload(playground);
  await playground.expectSummary(summary(1, 0, 0));
  await expect(page.getByText("seven days without a visit")).toBeVisible();
});

test("an overwritten value is shared only on request", async ({ playground, page }) => {
  await playground.drop({ ...PROJECT, "terraform.tfvars": `token = "${SECRET}"` });
  await playground.expectSummary(summary(1, 0, 0));
  await playground.apply();
  await playground.openFile("terraform.tfvars");
  await playground.replaceText('token = "scrubbed"');
  await expectSaved(playground, "scrubbed");
  await expectNoSecret(playground);

  await share(playground);
  await page.getByRole("checkbox", { name: "Include the earlier text" }).check();
  const link = page.getByRole("textbox", { name: "Link" });
  await expect.poll(async () => draftIn(await link.inputValue())).toContain(SECRET);
});

test("a state in a .tf file is cut out, and the typed text stays", async ({ playground }) => {
  const outputs = { key: { value: SECRET, type: "string" } };
  const state = JSON.stringify({ version: 4, serial: 1, lineage: "a", outputs, resources: [] });
  await playground.append(`# typed\n$ terraform state pull\n${state}`);
  await expect(notices(playground)).toContainText("holds a state or a plan");
  await expectNoSecret(playground);
  await reload(playground);
  await expect(playground.editor).toContainText("# typed");
});

test("deleted files can be restored, and take no room in storage", async ({ playground }) => {
  const extra = ["a", "b", "c"].map((name) => [`${name}.tf`, `# ${SECRET} ${name}`]);
  await playground.drop({ "main.tf": "# kept once", ...Object.fromEntries(extra) });
  await expect(playground.files).toHaveCount(4);
  for (const [path] of extra) await playground.button(`Delete ${path}`).click();
  await playground.expectSummary(NO_CHANGES);
  await expectSaved(playground, "# kept once");
  await expectNoSecret(playground);
  expect((await stored(playground)).split("# kept once")).toHaveLength(2);
  await playground.button("Restore a.tf").click();
  await expect(playground.editor).toContainText(`${SECRET} a`);
});
