import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { GALLERY } from "../src/games/gallery";
import { button, card, gzippedSite, settled, test, visit } from "./support";

const GAME =
  "(;GM[4]SZ[15]RU[renju];B[gh];W[ao];B[ih];W[bo];B[hi];W[co];B[hg];W[ai];B[dd];W[lm];B[ed];W[ad];B[fd])";
/** Each view, with words that show that it is complete. */
const VIEWS: Record<string, [object | undefined, string]> = {
  picture: [{}, "value 2, a win"],
  heaps: [{ ...GALLERY["Take up to K"], claim: "n % 4 == 0" }, "Refuted"],
  slice: [GALLERY["Nim with three heaps"], "value 10"],
  error: [{ rules: "n -> n-k for k in 1..=K if 1 < k < 4" }, "do not chain"],
  limit: [{ rules: "subtract-a-square", work: "1e6", at: "1e18" }, "Ask only who wins, which"],
  automaton: [{ ...GALLERY["Wythoff's game"], work: "1e8", tab: "automaton" }, "Start at the dot"],
  board: [{ tab: "play", first: "you" }, "Your move."],
  play: [{ ...GALLERY["Lasker's Nim"], tab: "play", first: "table" }, "Your move."],
  code: [{ tab: "code" }, "770 bytes"],
  gomoku: [{ view: "gomoku", sgf: GAME, show: "threat", review: "1" }, "defences:"],
};

test("the whole site is at most 1.5 MB under gzip", () => {
  expect(gzippedSite()).toBeLessThanOrEqual(1_500_000);
});

for (const [width, colorScheme] of [
  [1280, "light"],
  [1280, "dark"],
  [360, "light"],
  [360, "dark"],
] as const) {
  test(`every view is accessible and fits, ${width} pixels wide and ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    for (const [name, [fields, words]] of Object.entries(VIEWS)) {
      await visit(page, { ...fields });
      await expect(page.locator("main")).toContainText(words);
      await settled(page);
      await page.screenshot({
        path: `test-results/views/${name}-${width}-${colorScheme}.png`,
        fullPage: true,
      });
      if (name === "heaps" || name === "gomoku") {
        await page.locator("details").evaluateAll((all) => all.forEach((it) => it.setAttribute("open", "")));
      }
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect
        .soft(
          violations.map(({ id, nodes }) => [id, nodes[0]?.html, nodes[0]?.failureSummary]),
          name,
        )
        .toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
    }
  });
}

test("the Tab key passes through the editor to every part, and the keys alone ask a question", async ({
  page,
}) => {
  await visit(page, { rules: "nim" });
  await settled(page);
  const tabTo = async (wanted: ReturnType<typeof button>) => {
    for (
      let presses = 0;
      presses < 30 && !(await wanted.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      await page.keyboard.press("Tab");
    }
    await expect(wanted).toBeFocused();
  };
  await tabTo(page.getByRole("textbox", { name: "Rules" }));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("n -> n-1; n -> n-2");
  await expect(card(page, "Answer")).toContainText("n % 3");
  await tabTo(page.locator("canvas"));
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(card(page, "Ask about a position")).toContainText("2 → 0");
});
