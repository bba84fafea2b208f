import { expect } from "@playwright/test";

import { GALLERY } from "../src/games/gallery";
import { button, card, pregame, settled, test, visit } from "./support";

const BASH = "n -> n-k for k in 1..=K";

test("it opens on Hyper Knights, solved", async ({ page }) => {
  await page.goto("./");
  await expect(card(page, "Answer")).toContainText(pregame("period", "hyper-knights").split("\n")[0] ?? "?");
  await expect(page.getByLabel("Gallery")).toHaveValue("Hyper Knights");
});

test("each game of the gallery gets the command's answer for its position", async ({ page }) => {
  await visit(page);
  expect(Object.keys(GALLERY)).toHaveLength(12);
  for (const [title, fields] of Object.entries(GALLERY).toReversed()) {
    await page.getByLabel("Gallery").selectOption(title);
    const sets = Object.entries(fields).flatMap(([name, value = ""]) =>
      name.startsWith("set.") ? [`--set=${name.slice(4)}=${value}`] : [],
    );
    const flags = [...sets, ...(fields.outcomes ? ["--outcomes"] : [])];
    const answer = pregame("value", fields.rules ?? "", ...(fields.at ?? "").split(" + "), ...flags);
    await expect(card(page, "Ask about a position")).toContainText(answer.replaceAll("->", "→"));
    await expect(card(page, "Answer").locator(".lead"), title).toContainText(/Proved|Observed/);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("an error is underlined where it is, and goes when it is mended", async ({ page }) => {
  await visit(page);
  const [editor, underlined] = [
    page.getByRole("textbox", { name: "Rules" }),
    page.locator(".cm-lintRange-error"),
  ];
  await editor.fill("# 𝒏 is a heap\nn -> n-1\nn -> n-2 unless n > 4");
  await expect(underlined).toHaveText("unless");
  await expect(page.getByRole("alert")).toContainText("Line 3, column 10");
  await expect(card(page, "Answer")).not.toContainText("Proved");

  await editor.fill("n -> n-1 if 6 % (n-3) == 0");
  await expect(card(page, "Answer")).toContainText("divides by zero at the position 3");
  await expect.poll(async () => (await underlined.allTextContents()).join("")).toBe("6 % (n-3)");

  await editor.fill("n -> n-1; n -> n-2");
  await expect(card(page, "Answer")).toContainText("Proved: the Grundy value is n % 3");
  await expect(underlined).toHaveCount(0);
});

test("a parameter gets a field, and can be fixed or left free", async ({ page }) => {
  await visit(page, { rules: BASH });
  await expect(page.getByRole("alert")).toContainText("`K` is a parameter with no value");
  await page.getByLabel("K", { exact: true }).fill("6");
  await expect(card(page, "Answer")).toContainText("Proved: the Grundy value is n % 7");
  await page.getByLabel("Leave K free").check();
  await page.getByLabel("Range of K").fill("2..=20");
  await expect(card(page, "Answer")).toContainText(
    "Proved for K from 2 to 20: the Grundy value is n % (K + 1)",
  );
  await expect(card(page, "Answer")).toContainText("This is for K = 6.");
  await page.getByLabel("Range of K").fill("20..=2");
  await expect(page.getByRole("alert")).toContainText("The range of K: the range is empty");
});

test("a game that is typed over the gallery's does not inherit its questions", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Gallery").selectOption("Take 1, 3 or 4");
  await expect(page.locator("output")).toContainText("n = 1000000000000000000");
  await page.getByRole("textbox", { name: "Rules" }).fill("n -> n-k*k for k in 1..=isqrt(n)");
  await expect(page.getByLabel("Position (")).toHaveValue("");
  await expect(page.getByRole("list", { name: "Colours" })).toContainText("win");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a formula under a condition does not lead a whole pattern, and its field stays in sight", async ({
  page,
}) => {
  await visit(page, { rules: "n -> n-k for k in 1..=3", if: "n < 3" });
  await expect(card(page, "Answer")).toContainText("if n < 3");
  await expect(card(page, "Answer").locator(".lead")).toContainText("period 4");
  await page.getByLabel("need hold only if").fill("");
  await expect(card(page, "Answer").locator(".lead")).toContainText("n % 4");
  await expect(page.getByLabel("need hold only if")).toBeVisible();
});

test("what is only observed says so", async ({ page }) => {
  await visit(page, { rules: "n -> n-d for d in digits(n) if d > 0", outcomes: "1", work: "1e8" });
  await expect(card(page, "Answer").locator(".lead")).toContainText(
    /Observed .* but not proved: .* n % 10 == 0/,
  );
  await expect(page.locator("figcaption")).not.toContainText("no edge");
});

test("a claim is proved or refuted, and its counterexample can be shown", async ({ page }) => {
  await visit(page, { rules: "n -> n-1; n -> n-2 if n > 1e17" });
  const claim = card(page, "Check a claim");
  await claim.getByRole("textbox").fill("n % 2 == 0");
  await expect(claim).toContainText("Refuted: the claim first fails at n = 100000000000000002.");
  await button(claim, "Show that position").click();
  await expect(card(page, "Ask about a position")).toContainText("100000000000000002 → 100000000000000000");
  await claim.getByRole("textbox").fill("m % 2");
  await expect(claim.getByRole("alert")).toContainText("`m` is unknown");

  await visit(page, { rules: BASH, "set.K": "1", "free.K": "1..=9", of: "value", claim: "n % (K+1)" });
  await expect(claim).toContainText("Proved for K from 1 to 9");
});

test("positions are exact up to 2^64 - 1, however a sum is typed", async ({ page }) => {
  await visit(page, { rules: "nim" });
  const [question, field] = [card(page, "Ask about a position"), page.getByLabel("Position (")];
  for (const sum of ["18446744073709551615 + 2", "(18446744073709551615) (2)", "18446744073709551615+2e+0"]) {
    await field.fill("0");
    await expect(question).toContainText("The second player wins");
    await field.fill(sum);
    await expect(question).toContainText(
      "the value is 18446744073709551613. Winning moves: 18446744073709551615 → 2",
    );
  }
  for (const [sum, cause] of Object.entries({
    "18446744073709551616": "64 bits",
    "1 000": "grouped",
    "1,500": "1 coordinate",
    "14, 9": "1 coordinate",
    "123 456": "1 coordinate",
    "(9, 6) + (5, 11)": "1 coordinate",
    "-3": "negative",
    "+": "no position",
  })) {
    await field.fill(sum);
    await expect(question.getByRole("alert")).toContainText(cause);
  }

  await visit(page, { rules: "wythoff" });
  for (const sum of ["3,5 2,2", "(3, 5) (2, 2)", "3 5 + 2 2"]) {
    await field.fill("0 0");
    await expect(question).toContainText("The second player wins");
    await field.fill(sum);
    await expect(question).toContainText(pregame("value", "wythoff", "3,5", "2,2").replaceAll("->", "→"));
  }
});

test("the engine's 32-bit addresses change no answer", async ({ page }) => {
  const questions = [
    [
      "(x, y) -> (x-k*y, y) if y > 0 for k in 1..=x/y; (x, y) -> (x, y-k*x) if x > 0 for k in 1..=y/x",
      "1000000000000000007,1001",
    ],
    ["misere; (x, y) -> (x, y-k) for k in 4294967297..=y; (x, y) -> (x-1, y)", "30,40"],
    ["n -> n-1; n -> n-4294967298", "8589934599"],
  ];
  for (const [rules = "", at = ""] of questions) {
    await visit(page, { rules, at, outcomes: "1", work: "1e9" });
    const answer = pregame("value", rules, at, "--outcomes");
    await expect(card(page, "Ask about a position")).toContainText(answer.replaceAll("->", "→"));
  }
});

test("a long solve shows progress, leaves the page alive, and can be stopped", async ({ page }) => {
  await visit(page, { rules: "grundy", work: "1e15", at: "100" });
  const answer = card(page, "Answer");
  await expect(answer.getByRole("progressbar", { name: "Looking for a pattern" })).toHaveAttribute("value");
  await expect(card(page, "Ask about a position")).toContainText("player wins");
  await button(answer, "Stop").first().click();
  await expect(answer).toContainText("Looking for a pattern: stopped.");
  await button(answer, "Start again").click();
  await expect(answer.getByRole("progressbar", { name: "Looking for a pattern" })).toBeVisible();
  await page.getByRole("textbox", { name: "Rules" }).fill("kayles");
  await expect(answer).toContainText("period 12 from heap 71");
  await settled(page);
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(5);
});

test("a limit says what would help, and can be raised", async ({ page }) => {
  await visit(page, { rules: "subtract-a-square", work: "1e8", at: "200000" });
  const question = card(page, "Ask about a position");
  await expect(question.getByRole("alert")).toContainText("limit");
  await button(question, "Allow ten times the work").click();
  await expect(question).toContainText(pregame("value", "subtract-a-square", "200000").split("\n")[0] ?? "?");
  await expect(page.getByLabel("Steps of work")).toHaveValue("1e9");
});

test("a link shares the question, and Back brings back what the gallery replaced", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page);
  const [editor, rules] = [
    page.getByRole("textbox", { name: "Rules" }),
    "# 50% & more, é\nn -> n-s for s in S",
  ];
  await editor.fill(rules);
  await page.getByLabel("S", { exact: true }).fill("{1, 2+3}");
  await page.getByLabel("Position (").fill("7 + 8");
  await page.getByLabel("Formula", { exact: true }).fill("n % 2 == 0 && 1");
  await button(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  const isKept = async () => {
    await expect(editor).toHaveText(rules, { useInnerText: true });
    await expect(card(page, "Check a claim")).toContainText("Proved");
    await expect(card(page, "Ask about a position")).toContainText("7 → 6");
  };
  await page.reload();
  await isKept();
  await page.getByLabel("Gallery").selectOption("Lasker's Nim");
  await expect(editor).toContainText("split it");
  await page.goBack();
  await isKept();
});

test("text from a link stays text", async ({ page }) => {
  const markup = '<img src="x" onerror="alert(1)">';
  await visit(page, {
    rules: `# ${markup}\nn -> n-1`,
    claim: markup,
    at: markup,
    tab: "play",
    pieces: "3",
    first: "you",
    moves: "<b>3</b>:2;<i>:1",
  });
  await expect(page.getByRole("alert")).toHaveCount(2);
  await expect(page.getByRole("list", { name: "Moves so far" })).toContainText("<b>3</b>");
  await button(page, "Code").click();
  await expect(page.getByRole("group", { name: "Code", exact: true })).toContainText(markup);
  await expect(page.locator("main img[src=x], .log b")).toHaveCount(0);
});
