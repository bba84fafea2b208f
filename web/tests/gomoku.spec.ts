import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type Page } from "@playwright/test";

import { button, card, downloaded, pregame, ROOT, test, visit } from "./support";

const point = (page: Page, name: string) => page.locator(`[data-point="${name}"]`);
const status = (page: Page) => card(page, "Board").locator(".status");

async function paste(page: Page, record: string): Promise<void> {
  await page.getByLabel("Paste a move list").fill(record);
  await button(page, "Read it").click();
}

async function stones(page: Page, colour: string): Promise<string[]> {
  const buttons = page.getByRole("button", { name: new RegExp(`^\\w+, ${colour}`) });
  return (await buttons.evaluateAll((all) => all.map((it) => it.dataset.point ?? ""))).sort();
}

test("stones are placed, fouls are marked, and a reload keeps the game", async ({ page }) => {
  await visit(page, { view: "gomoku" });
  for (const name of "g8 a1 i8 a3 h7 a5 h9 a7".split(" ")) {
    await point(page, name).click();
  }
  await expect(point(page, "h8")).toHaveAccessibleName("h8, forbidden to Black: double-three");
  await point(page, "g8").click();
  await expect(page.getByRole("alert")).toHaveText("The point g8 is taken");
  await page.getByLabel("Rule").selectOption("Freestyle");
  await expect(point(page, "h8")).not.toHaveAccessibleName(/forbidden/);
  await page.getByLabel("Size").selectOption("5");
  await expect(page.getByRole("alert")).toContainText("g8 is off a board of 5x5");
  await page.getByLabel("A click").selectOption("erase");
  await point(page, "a1").click();
  await page.getByLabel("A click").selectOption("white");
  await point(page, "o15").click();
  await expect(page).toHaveURL(/AW/);
  await page.reload();
  await expect.poll(() => stones(page, "white")).toEqual(["a3", "a5", "a7", "o15"]);
  await expect(status(page)).toHaveText("Move 8 of 8: White a7. Black to move.");
});

test("it steps through a game, and undo brings back the moves that a new one replaced", async ({ page }) => {
  await visit(page, { view: "gomoku" });
  await paste(page, "1. h8 i9 2. pass j10");
  await button(page, "Previous move").click();
  await expect(status(page)).toHaveText("Move 3 of 4: Black passes. White to move.");
  await button(page, "First move").click();
  await expect.poll(() => stones(page, "black")).toEqual([]);
  await point(page, "h8").press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(status(page)).toHaveText("Move 1 of 1: Black i8. White to move.");
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Black to move.");
  await button(page, "Last move").click();
  await expect.poll(() => stones(page, "white")).toEqual(["i9", "j10"]);
});

test("it shows threats, defences and forced wins, as the command does", async ({ page }) => {
  await visit(page, { view: "gomoku", show: "threat" });
  await paste(page, "d5a1e5b1h8c1f5");
  await expect(card(page, "Analysis")).toContainText("Black threatens to win by continuous fours: c5");
  await expect(point(page, "g5")).toHaveAccessibleName("g5, a defence");
  await expect(point(page, "d1")).toHaveAccessibleName("d1, a four that puts it off");

  const moves = "f8a1g8a4h9o1h10o15";
  await page.getByLabel("Rule").selectOption("Standard");
  await expect(page).toHaveURL(/standard/);
  await paste(page, moves);
  await page.getByLabel("Look for").selectOption("win");
  await expect(card(page, "Analysis")).toContainText("Black has no win by continuous fours.");
  await page.getByLabel("Wins by", { exact: true }).selectOption("threats");
  const [line = "?"] = pregame("gobang", "vct", "--rule", "standard", "--moves", moves).split("\n");
  await expect(card(page, "Analysis")).toContainText(line);
  await page.getByText("Depths and limits").click();
  await page.getByLabel("Positions").fill("1");
  await expect(card(page, "Analysis").getByRole("alert")).toContainText("limit of 1 positions");
  await button(page, "Search ten times as far").click();
  await expect(page.getByLabel("Positions")).toHaveValue("10");
});

test("the review names the move that lost the game, and goes to it", async ({ page }) => {
  await visit(page, { view: "gomoku", by: "threats", show: "none", review: "1" });
  await paste(page, "h8h7g6g8i5f7e6f9i6f6f8i7j7h6h5g4k8l9j8l8l5");
  await expect(card(page, "Review")).toContainText("Move 20 lost the game for White");
  await button(page, "20. White l8: allows a win by threats").click();
  await expect(status(page)).toContainText("Move 20 of 21");
});

test("every sample record gives the command's board, and is saved as SGF that does too", async ({ page }) => {
  const folder = join(ROOT, "tests/cli/gobang/saved");
  const files = readdirSync(folder).filter((name) => /-a\./.test(name));
  expect(files.length).toBeGreaterThan(20);
  for (const file of [
    ...files.map((name) => join(folder, name)),
    join(ROOT, "tests/released/files/game.psq"),
  ]) {
    const flags = file.includes("sgf-gm")
      ? ["--rule", "renju"]
      : file.includes("offsets")
        ? ["--board", "20"]
        : [];
    const read = (path: string) => {
      const boards = pregame("gobang", "show", path, "--json", ...flags).split("\n");
      return boards.map(
        (line) => JSON.parse(line) as { black: string[]; white: string[]; to_move: string | null },
      );
    };
    const boards = read(file);
    const { black = [], white = [], to_move } = boards.at(-1) ?? {};
    await visit(page, {
      view: "gomoku",
      show: "none",
      ...(flags.includes("20") && { sgf: "(;SZ[20]RU[renju])" }),
    });
    await page.getByLabel("Open a file").setInputFiles(file);
    if (boards.length > 1) {
      await page.getByLabel(`Game, of ${boards.length}`).fill(String(boards.length));
      await page.keyboard.press("Enter");
    }
    const shown = async () => [await stones(page, "black"), await stones(page, "white")];
    await expect.poll(shown, { message: file }).toEqual([black.toSorted(), white.toSorted()]);
    const saved = test.info().outputPath("saved.sgf");
    writeFileSync(saved, (await downloaded(page, button(page, "Save as SGF"))).text);
    flags.length = 0;
    expect(read(saved), file).toMatchObject([{ black, white, to_move: to_move ?? "black" }]);
  }
});

test("a bad record says why, stays text, and leaves the board as it was", async ({ page }) => {
  await visit(page, { view: "gomoku" });
  await point(page, "h8").click();
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "<b>.txt", mimeType: "text/plain", buffer: Buffer.from("h8 <i>x</i>") });
  await expect(page.getByRole("alert")).toContainText(/<b>\.txt, line 1.*<i>/);
  await paste(page, "h8 i9 h8");
  await expect(page.getByRole("alert")).toContainText("move 3");
  expect(await stones(page, "black")).toEqual(["h8"]);

  await visit(page, { view: "gomoku", sgf: "(;B[hh" });
  await expect(page.getByRole("alert")).toBeVisible();
  await button(page, "New game").click();
  await expect(status(page)).toHaveText("Black to move.");
});

test("moves that an edit drops survive another view and a reload", async ({ page }) => {
  await visit(page, { view: "gomoku", sgf: "(;B[hh];W[ii];B[jj];W[kk])", after: "99" });
  await expect(status(page)).toContainText("Move 4 of 4");
  for (let presses = 0; presses < 3; presses++) {
    await button(page, "Previous move").press("Enter");
  }
  await point(page, "a1").click();
  await expect(status(page)).toContainText("Move 2 of 2");
  await button(page, "Any game").click();
  await button(page, "Gomoku").click();
  await button(page, "Undo").click();
  await expect(status(page)).toContainText("Move 1 of 4");
  await button(page, "Redo").click();
  await expect(page).toHaveURL(/W%5Bao/);
  await page.reload();
  await page.goBack();
  await expect(status(page)).toContainText("Move 1 of 4");
});

test("a forbidden move is named as one", async ({ page }) => {
  await visit(page, { view: "gomoku" });
  await paste(page, "g8 a1 i8 a3 h7 a5 h9 a7 h8");
  await expect(status(page)).toContainText("Black h8. That is forbidden (double-three)");
  await expect(card(page, "Board")).toContainText("the record gives no rule, so it stays renju");
});
