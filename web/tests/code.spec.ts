import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

import { expect, type Page } from "@playwright/test";

import { button, card, downloaded, PREGAME, ROOT, settled, test, visit } from "./support";

const BASH = {
  rules: '# It\'s "Bash" \\ $HOME\nn -> n-k for k in L..=K',
  "set.L": "1",
  "set.K": "3",
  "free.K": "1..=9",
};
const WISHES: Record<string, string>[] = [
  { rules: "hyper-knights", form: "pattern", lang: "rust" },
  { rules: "0.77", misere: "1", form: "size", size: "20", lang: "cpp", name: "wins", memory: "1e8" },
  { ...BASH, form: "formula", lang: "python", if: "n > 1" },
  { ...BASH, form: "claim", claim: "-n % (K+1) == 0", lang: "rust", trust: "1", work: "1e9" },
];

const listing = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

test("the command that is shown writes the same code", async ({ page }) => {
  const env = { PATH: `${dirname(PREGAME)}${delimiter}${process.env.PATH ?? ""}` };
  for (const wish of WISHES) {
    await visit(page, { ...wish, tab: "code" });
    const { text } = await downloaded(page, button(listing(page, "Code"), "Download"));
    const command = await listing(page, "Command").locator("pre").innerText();
    expect(execSync(command, { env, encoding: "utf8" })).toBe(text);
    await expect(listing(page, "Code")).toContainText(
      `${Buffer.byteLength(text).toLocaleString("en")} bytes of source`,
    );
  }
});

test("the build script that is shown compiles, and writes the same function", async ({ page }) => {
  test.slow();
  const folder = test.info().outputPath();
  mkdirSync(join(folder, "src/bin"), { recursive: true });
  const generator = JSON.stringify(join(ROOT, "generator"));
  const manifest = `[package]\nname = "scripts"\nedition = "2024"\n[workspace]\n[dependencies]\npregame-generator.path = ${generator}\n`;
  writeFileSync(join(folder, "Cargo.toml"), manifest);
  writeFileSync(join(folder, "Cargo.lock"), readFileSync(join(ROOT, "Cargo.lock")));
  const env = { ...process.env, OUT_DIR: folder, CARGO_TARGET_DIR: join(ROOT, "target") };
  // The comments name what made each, and a build script keeps a Rust table's data in a file.
  const essence = (source: string) =>
    source
      .replace(/^\s*(\/\/|#).*\n/gm, "")
      .replace(/(include_bytes!\(.*?\)|b"(\\.|[^"\\])*")/gs, "DATA")
      .replace(/\s/g, "");
  for (const [index, wish] of WISHES.entries()) {
    await visit(page, { ...wish, tab: "code" });
    const code = await downloaded(page, button(listing(page, "Code"), "Download"));
    const script = await downloaded(page, button(listing(page, "build.rs"), "Download"));
    writeFileSync(join(folder, `src/bin/script${index}.rs`), script.text);
    execFileSync("cargo", ["run", "--quiet", "--bin", `script${index}`], { cwd: folder, env });
    expect(essence(readFileSync(join(folder, code.name), "utf8"))).toBe(essence(code.text));
  }
});

test("it offers the best form that is proved, with its size, to copy", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, { tab: "code" });
  await expect(listing(page, "Code")).toContainText("with a table of 770 bytes");
  await page.getByLabel("Gallery").selectOption("A token on a graph");
  await expect(card(page, "Answer")).toContainText("Proved: the player");
  await expect(listing(page, "Code")).toContainText("2 for a draw");
  await page.getByLabel("Gallery").selectOption("Take 1, 3 or 4");
  await page.getByLabel("Language").selectOption("Python");
  await expect(listing(page, "Code")).toContainText("return int(n % 7 not in (0, 2))");
  await settled(page);
  await button(listing(page, "Code"), "Copy").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("def value(n: int)");
  await page.getByLabel("Function").fill("lambda");
  await expect(page.getByRole("alert")).toContainText("lambda");
});

test("a formula that is only observed is written only when it is trusted", async ({ page }) => {
  await visit(page, { rules: "n -> m for m in 0..=n/2 if n > 0", tab: "code", form: "formula", work: "1e8" });
  await expect(page.getByRole("alert")).toContainText("The formula is not proved");
  await button(page, "Write it anyway, at a risk").click();
  await expect(listing(page, "Code")).toContainText("Observed");
});
