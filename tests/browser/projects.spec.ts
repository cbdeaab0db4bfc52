import { createHash } from "node:crypto";
import { expect } from "@playwright/test";
import { draftIn, expectSaved, reload, share, stored } from "./keeping";
import { NO_CHANGES, summary } from "./lesson-page";
import { test, zip } from "./playground-page";

const MAIN = `variable "stage" { default = "dev" }
resource "terraform_data" "node" {
  count            = 2
  triggers_replace = "\${terraform.workspace}-\${var.stage}-\${count.index}"
}
`;

/** What Terraform leaves after applying MAIN. */
function state(workspace: string, stage: string): string {
  const instances = [0, 1].map((index) => ({
    index_key: index,
    schema_version: 0,
    attributes: {
      id: `${workspace}-${index}`,
      input: null,
      output: null,
      triggers_replace: { value: `${workspace}-${stage}-${index}`, type: "string" },
    },
  }));
  const provider = 'provider["terraform.io/builtin/terraform"]';
  const resources = [
    { mode: "managed", type: "terraform_data", name: "node", provider, instances },
  ];
  return JSON.stringify({ version: 4, serial: 1, lineage: workspace, resources });
}

const WORKSPACES = {
  "main.tf": MAIN,
  "terraform.tfstate.d/prod/terraform.tfstate": state("prod", "dev"),
  "terraform.tfstate.d/test/terraform.tfstate": state("test", "dev"),
};

test("a folder is planned in its selected workspace, or in another", async ({ playground }) => {
  await playground.drop({ "app.zip": zip({ ...WORKSPACES, ".terraform/environment": "prod" }) });
  await expect(playground.receipt).toContainText("Planned against terraform.tfstate.d/prod/");
  await playground.expectSummary(NO_CHANGES);
  await expect(playground.verdict).toHaveAttribute("data-tone", "create");

  await playground.openInputs();
  const workspace = playground.page.getByRole("combobox", { name: "Workspace" });
  await workspace.selectOption("test");
  await expect(playground.receipt).toContainText("Planned against terraform.tfstate.d/test/");
  await playground.expectSummary(NO_CHANGES);
  await expect(await playground.run("terraform.workspace")).toContainText('"test"');
  await workspace.selectOption("default");
  await playground.expectSummary(summary(2, 0, 0));
  await expect(playground.verdict).not.toHaveAttribute("data-tone", "create");
  await playground.expectAccessible();
});

test("one of several states is asked for", async ({ playground }) => {
  await playground.drop({ "app.zip": zip(WORKSPACES) });
  await expect(playground.receipt).toContainText("Which state");
  await playground.expectSummary(summary(2, 0, 0));
  await expect(playground.verdict).not.toHaveAttribute("data-tone", "create");
  await playground.button("terraform.tfstate.d/test/terraform.tfstate").click();
  await playground.expectSummary(NO_CHANGES);
});

test("a remote backend asks for its state", async ({ playground }) => {
  const backend = 'terraform {\n  backend "s3" {}\n}\n';
  await playground.drop({ "app.zip": zip({ "main.tf": MAIN, "backend.tf": backend }) });
  await expect(playground.receipt).toContainText("The state is kept by s3");
  await playground.settle();
  await expect(playground.verdict).not.toContainText(/nothing is destroyed/i);
  await playground.paste(state("default", "dev"));
  await playground.expectSummary(NO_CHANGES);
});

test("a value from TF_VAR_ is asked for, used, and never kept", async ({ playground, page }) => {
  const files = { "main.tf": MAIN, "terraform.tfstate": state("default", "hunter2") };
  await playground.drop({ "app.zip": zip(files) });
  await playground.expectSummary(summary(2, 0, 2));
  await expect(playground.verdict).not.toHaveAttribute("data-tone", "create");
  await playground.button("Give a value").click();
  await expect(page.getByRole("textbox", { name: "stage" })).toBeFocused();
  await page.keyboard.type("hunter2");
  await playground.expectSummary(NO_CHANGES);
  expect(draftIn(await share(playground))).not.toContain("hunter2");
  await reload(playground);
  expect(await stored(playground)).not.toContain("hunter2");
});

test("a variable file counts once it is chosen, and stays chosen", async ({ playground, page }) => {
  const applied = state("default", "live");
  const files = { "main.tf": MAIN, "live.tfvars": 'stage = "live"', "terraform.tfstate": applied };
  await playground.drop({ "app.zip": zip(files) });
  await playground.button("Choose a variable file").click();
  await page.getByRole("checkbox", { name: "live.tfvars" }).check();
  await playground.expectSummary(NO_CHANGES);
  await reload(playground);
  await playground.paste(applied);
  await playground.expectSummary(NO_CHANGES);
});

test("a new project gets neither the last one's state nor its undo", async ({ playground }) => {
  const files = { "main.tf": MAIN, "terraform.tfstate": state("default", "dev") };
  await playground.drop({ "first.zip": zip(files) });
  await expect(playground.receipt).toContainText("Planned against");
  await playground.append("# typed");
  await playground.drop({ "second.zip": zip({ "main.tf": 'resource "terraform_data" "b" {}' }) });
  await playground.expectSummary(summary(1, 0, 0));
  await expect(playground.button("Undo")).toBeDisabled();
  await playground.button("Plan against terraform.tfstate here too").click();
  await playground.expectSummary(summary(1, 0, 2));
});

test("a zip that the configuration reads is hashed, also after a reload", async ({
  playground,
}) => {
  const code = zip({ "index.js": "exports.handler = () => {};" });
  const hash = createHash("sha256").update(code).digest("base64");
  const main = 'output "hash" { value = filebase64sha256("code.zip") }';
  await playground.drop({ "main.tf": main, "code.zip": code });
  await expectSaved(playground, "base64:");
  await reload(playground);
  await playground.show("Terraform output");
  await expect(playground.plan).toContainText(hash);
});

test("two pastes at once make two files", async ({ playground, page }) => {
  await page.evaluate(() => {
    for (const name of ["a", "b"]) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", `resource "terraform_data" "${name}" {}`);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }
  });
  await expect(playground.files).toHaveText(["pasted-2.tf", "pasted.tf"]);
  await playground.expectSummary(summary(2, 0, 0));
});
