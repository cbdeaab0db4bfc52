// What the tests of drafts and links share.
import { deflateSync, inflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";
import { LessonPage } from "./lesson-page";

export const DRAFTS = "planlab/draft/index-shift/";

export function editedMark({ page }: LessonPage): Locator {
  return page.getByText("edited", { exact: true });
}

export function notices({ page }: LessonPage): Locator {
  return page.locator(".notices");
}

export async function reload(lesson: LessonPage): Promise<void> {
  await lesson.page.reload();
  await lesson.settle();
}

export async function openTab({ page }: LessonPage, path = "./"): Promise<LessonPage> {
  const tab = new LessonPage(await page.context().newPage());
  await tab.open(path);
  return tab;
}

/** All that the site has stored, keys included. */
export function stored({ page }: LessonPage): Promise<string> {
  return page.evaluate(() =>
    [localStorage, sessionStorage].flatMap((it) => Object.entries(it).flat()).join("\n"),
  );
}

export async function expectSaved(lesson: LessonPage, text: string): Promise<void> {
  await expect.poll(() => stored(lesson)).toContain(text);
}

/** Fills the storage from a page that runs no app. */
export async function store(page: Page, entries: Record<string, string>): Promise<void> {
  await page.goto("lessons/");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
}

export async function share(lesson: LessonPage): Promise<string> {
  await lesson.button("Share").click();
  return lesson.page.getByRole("textbox", { name: "Link" }).inputValue();
}

export function draftIn(link: string): string {
  return inflateSync(Buffer.from(link.replace(/.*#share=\d+\./, ""), "base64url")).toString();
}

export function fragmentOf(draft: string | Buffer): string {
  const packed = Buffer.concat([deflateSync(draft), Buffer.alloc(2)]);
  return `#share=1.${packed.toString("base64url")}`;
}

/** Whether the browser would ask before leaving. */
export function asksBeforeLeaving({ page }: LessonPage): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}
