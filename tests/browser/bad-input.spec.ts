import { readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { draftIn, expectSaved, fragmentOf, notices, reload, share } from "./keeping";
import { summary } from "./lesson-page";
import { test, zip } from "./playground-page";

const MARKUP = "<img src=x onerror=alert(1)>";

async function expectInert(page: Page): Promise<void> {
  await expect(page.locator("body")).toContainText(MARKUP);
  await expect(page.locator("img[src=x], [onerror]")).toHaveCount(0);
}

test("markup in file names, keys, values and errors stays text", async ({ playground }) => {
  const { page } = playground;
  const code = `resource "aws_vpc" "a" {
    for_each = toset(["${MARKUP}"])
    cidr_block = "10.0.0.0/16"
    tags = { Name = each.key, "${MARKUP}" = each.key }
  }\n`;
  await playground.drop({ [`${MARKUP}.tfstate`]: "{" });
  await expectInert(page);
  await playground.drop({ [`${MARKUP}.tf`]: code, [`${MARKUP}.tfvars`]: "" });
  await playground.expectSummary(summary(1, 0, 0));
  await expectInert(page);
  await playground.show("Terraform output");
  await expectInert(page);
  await playground.apply();
  for (const view of ["State", "Cloud"] as const) {
    await playground.show(view);
    await playground.objects(MARKUP).first().click();
    await expectInert(page);
  }
  await playground.run(`terraform taint 'aws_vpc.a["${MARKUP}"]'`);
  await playground.append(`output "b" { value = tonumber("${MARKUP}") }`);
  await expect(playground.plan.locator(".message").first()).toContainText(MARKUP);
  await expectInert(page);
  await share(playground);
  await expect(page.getByRole("dialog")).toContainText(MARKUP);
  await expectInert(page);
});

test("markup in every part of a link stays text", async ({ playground }) => {
  const { page } = playground;
  const link = readFileSync(join(__dirname, "../formats/link-1.txt"), "utf8");
  const shown = ["sample", "title", "label", "address", "id", "lost_marker", "refusal", "root"];
  const draft = JSON.parse(
    draftIn(`#${link}`).replaceAll("workers.tf", `${MARKUP}.tf`),
    (key, value) => {
      if (key === "messages") return [["error", MARKUP, MARKUP, MARKUP]];
      if (key === "flags") return [MARKUP];
      return shown.includes(key) ? MARKUP : value;
    },
  );
  await page.goto(
    `playground/${fragmentOf(JSON.stringify({ ...draft, watch_html: MARKUP, now: 1 }))}`,
  );
  await expect(playground.timeline.first()).toHaveText(MARKUP);
  await expect(playground.steps.first()).toContainText(MARKUP);
  await expect(playground.plan).toContainText("Failed to parse command-line flags");
  await expectInert(page);
  await reload(playground);
  await playground.button("Reset").click();
  await playground.templates.selectOption({ label: "Discard some of these…" });
  await expect(page.getByRole("dialog")).toContainText(MARKUP);
  await expectInert(page);
  await page.evaluate((markup) => location.assign(`#share=${markup}`), MARKUP);
  await expect(notices(playground)).toContainText("damaged");
  await expectInert(page);
});

/** A zip of one file that unpacks to 4 GB, and claims the given size. */
function bomb(claimed: number): Uint8Array {
  const megabyte = deflateRawSync(Buffer.alloc(1_000_000), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(4000).fill(megabyte), deflateRawSync("")]);
  const small = Buffer.from(zip({ "main.tf": "" }));
  const start = 30 + "main.tf".length;
  const [header, index] = [small.subarray(0, start), small.subarray(small.indexOf("PK\x01\x02"))];
  for (const [part, at] of [
    [header, 18],
    [index, 20],
  ] as const) {
    part.writeUInt32LE(packed.length, at);
    part.writeUInt32LE(claimed, at + 4);
  }
  index.writeUInt32LE(start + packed.length, index.length - 6);
  return Buffer.concat([header, packed, index]);
}

test("a zip of gigabytes is refused, whatever size it claims", async ({ playground }) => {
  const before = await playground.files.allTextContents();
  for (const [name, claimed, refusal] of [
    ["honest.zip", 4_000_000_000, "honest.zip/main.tf passes the limit of 20 MB"],
    ["lying.zip", 100, "lying.zip is damaged"],
  ] as const) {
    await playground.drop({ [name]: bomb(claimed) });
    await expect(playground.receipt).toContainText(refusal);
  }
  await expect(playground.files).toHaveText(before);
});

const THOUSAND = "range(1000)";
for (const [name, code] of Object.entries({
  "a count of a billion": 'resource "terraform_data" "many" { count = 1e9 }',
  "a huge setproduct": `output "all" { value = setproduct(${THOUSAND}, ${THOUSAND}, ${THOUSAND}) }`,
  "5,000 open brackets": `locals { deep = ${"[".repeat(5000)}`,
  "a module that calls itself": 'module "again" { source = "./" }',
})) {
  test(`${name} is refused with the limit and the line`, async ({ playground }) => {
    await playground.drop({ "main.tf": "# kept\n" });
    await expect(playground.files).toHaveText(["main.tf"]);
    await playground.append(code);
    const refusal = playground.plan.locator(".message").first();
    await expect(refusal).toContainText("main.tf line 2");
    await expect(refusal).toContainText(/(limit|at most|more than)\D*\d/i);
    await reload(playground);
    await expect(playground.editor).toContainText(`# kept${code.slice(0, 100)}`);

    await playground.editor.press("ControlOrMeta+a");
    await playground.page.keyboard.insertText('resource "terraform_data" "one" {}');
    await playground.expectSummary(summary(1, 0, 0));
  });
}

test("a draft that is too deep for the editor to colour still opens", async ({ playground }) => {
  // The editor parses for a few milliseconds only. With the clock stopped, it goes all the way.
  await playground.page.addInitScript(() => Object.assign(Date, { now: () => 1 }));
  await playground.drop({ "main.tf": `locals { deep = ${"!".repeat(5000)}` });
  await expect(playground.files).toHaveText(["main.tf"]);
  await reload(playground);
  await playground.append("# typed");
  await reload(playground);
  await expectSaved(playground, "!# typed");
});
