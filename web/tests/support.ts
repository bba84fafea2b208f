import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../..");
/** The page's answers are compared with the command's. The README's test command builds this one. */
export const PREGAME = process.env.PREGAME ?? join(ROOT, "target/debug/pregame");

export function pregame(...words: string[]): string {
  return execFileSync(PREGAME, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 }).trimEnd();
}

export function gzippedSite(): number {
  const files = readdirSync(join(ROOT, "web/dist"), { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  return files.reduce((sum, it) => sum + gzipSync(readFileSync(join(it.parentPath, it.name))).length, 0);
}

/** Every test also fails on an uncaught error, a dialog, or a request to another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(baseURL ?? "?") || faults.push(request.url()));
    await run(page);
    expect(faults).toEqual([]);
  },
});

export async function visit(page: Page, fields: Record<string, string> = {}): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`./#${new URLSearchParams(fields).toString()}`);
}

export function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function settled(page: Page): Promise<void> {
  await expect(page.locator("main")).toBeVisible();
  await expect(page.locator(".working, .stale")).toHaveCount(0);
}

/** Where a cell is, in a picture of two coordinates that has not been moved. */
export async function cell(page: Page, x: number, y: number, scale: number): Promise<[number, number]> {
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const box = (await page.locator("canvas").boundingBox()) ?? { x: NaN, y: NaN, height: NaN };
  return [box.x + 46 + (x + 0.5) * scale, box.y + box.height - 22 - (y + 0.5) * scale];
}

export async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

export async function downloaded(page: Page, link: Locator): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}
