import { expect, type Page } from "@playwright/test";

import { button, cell, drag, test, visit } from "./support";

const SCALE = 26;

const status = (page: Page) => page.locator(".status");
const log = (page: Page) => page.getByRole("list", { name: "Moves so far" }).getByRole("listitem");

test("hints win a won game, undo takes a turn back, and a reload keeps the game", async ({ page }) => {
  await visit(page, { rules: "n -> n-k for k in 1..=3", tab: "play" });
  await page.getByLabel("Heaps or pieces, joined").fill("6");
  await button(page, "I move first").click();
  await button(page, "6 → 5").click();
  await expect(status(page)).toHaveText("The table played 5 → 4. Your move.");
  await expect(page.getByRole("group", { name: "Heaps or pieces" })).toBeFocused();
  await button(page, "Hint").click();
  await expect(page.getByText("Every move loses")).toBeVisible();
  await button(page, "Undo").click();
  await expect(log(page)).toHaveCount(0);
  await button(page, "Hint").click();
  await expect(page.getByText("You can win: play 6 → 4.")).toBeVisible();
  await button(page, "6 → 4").click();
  await expect(page).toHaveURL(/moves=.*%3B/);
  await page.reload();
  await button(page, "3 → 0").click();
  await expect(status(page)).toHaveText("The table has no move. You win.");
});

test("the table wins what is won: with splits, under misère play, and where play can go round", async ({
  page,
}) => {
  const games = [
    ["kayles", "7"],
    ["misere; n -> m for m in 0..n", "1 + 1 + 4"],
    // From 2 both moves win, but only one makes progress.
    ["draws; n -> b for (a, b) in {(2, 3), (2, 0), (3, 2), (4, 3)} if a == n", "4"],
  ];
  for (const [rules = "", pieces = ""] of games) {
    await visit(page, { rules, pieces, tab: "play", work: "1e8" });
    await button(page, "The table moves first").click();
    await expect(status(page)).toContainText(/Your move|wins/);
    while ((await status(page).innerText()).includes("Your move")) {
      const before = await log(page).count();
      await page.getByRole("group", { name: "Moves", exact: true }).getByRole("button").first().click();
      await expect(log(page)).not.toHaveCount(before);
      await expect(status(page)).toContainText(/Your move|win/);
    }
    await expect(status(page), rules).toContainText("The table wins.");
  }
});

test("a move on a huge heap is typed, and the rules judge it", async ({ page }) => {
  await visit(page, { rules: "nim", pieces: "1e18 + 9007199254740993", tab: "play", first: "you" });
  const typed = page.getByLabel("Or type what 1000000000000000000 becomes");
  await typed.fill("1000000000000000001");
  await typed.press("Enter");
  await expect(page.getByRole("alert")).toContainText(
    "No move leads from 1000000000000000000 to 1000000000000000001",
  );
  await typed.fill("999999999999999999");
  await typed.press("Enter");
  await expect(log(page).last()).toHaveText("Table: 999999999999999999 → 9007199254740993");
});

test("pieces are set up and moved on the picture, by clicks and by dragging", async ({ page }) => {
  await visit(page, { rules: "hyper-knights", tab: "play" });
  for (const [x, y, sum] of [
    [9, 6, "(9, 6)"],
    [2, 2, "(9, 6) + (2, 2)"],
    [5, 11, "(9, 6) + (2, 2) + (5, 11)"],
    [2, 2, "(9, 6) + (5, 11)"],
  ] as const) {
    await page.mouse.click(...(await cell(page, x, y, SCALE)));
    await expect(page.getByRole("group", { name: "Heaps or pieces" })).toHaveText(sum.replaceAll(" + ", ""));
  }
  await button(page, "I move first").click();
  await expect(status(page)).toHaveText("Your move.");
  await page.mouse.click(...(await cell(page, 0, 0, SCALE)));
  await expect(page.getByRole("alert")).toContainText("No move leads from (9, 6) to (0, 0)");
  await page.mouse.click(...(await cell(page, 5, 11, SCALE)));
  await page.mouse.click(...(await cell(page, 6, 9, SCALE)));
  await expect(log(page)).toHaveText(["You: (5, 11) → (6, 9)", /Table/]);
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Your move.");
  await drag(page, await cell(page, 9, 6, SCALE), await cell(page, 7, 5, SCALE));
  await expect(log(page).first()).toHaveText("You: (9, 6) → (7, 5)");
});

test("quick clicks all set up a piece, and an excluded cell takes none", async ({ page }) => {
  await visit(page, { rules: "where x <= y; (x, y) -> (x-1, y)", tab: "play", pieces: "1,4 2,6" });
  await expect(page.getByRole("list", { name: "Colours" })).toContainText("no value");
  await expect(button(page, "I move first")).toBeEnabled();
  for (const [x, y] of [
    [5, 1],
    [0, 2],
    [3, 7],
    [1, 4],
    [4, 8],
  ] as const) {
    await page.mouse.click(...(await cell(page, x, y, SCALE)));
  }
  await expect(page.getByLabel("Heaps or pieces, joined")).toHaveValue("(2, 6) + (0, 2) + (3, 7) + (4, 8)");
});

test("a game waits while the rules are others, and comes back with them", async ({ page }) => {
  await visit(page, { rules: "n -> n-k for k in 1..=K", "set.K": "4", tab: "play", pieces: "20" });
  await button(page, "I move first").click();
  await button(page, "20 → 16").click();
  await expect(log(page)).toHaveCount(2);
  await page.getByLabel("K", { exact: true }).fill("1");
  await expect(log(page)).toHaveCount(0);
  await page.getByLabel("K", { exact: true }).fill("4");
  await expect(log(page)).toHaveCount(2);
});
