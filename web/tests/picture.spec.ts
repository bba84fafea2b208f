import { expect, type Page } from "@playwright/test";

import { button, card, cell, drag, pregame, settled, test, visit } from "./support";

const SCALE = 18;

function valueOf(game: string, position: string): string {
  return /"value":(\d+)/.exec(pregame("value", game, position, "--json"))?.[1] ?? "?";
}

function colourAt(page: Page, [x, y]: [number, number]): Promise<string> {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, point) => {
      const box = canvas.getBoundingClientRect();
      return (
        canvas
          .getContext("2d")
          ?.getImageData(point.x - box.x, point.y - box.y, 1, 1)
          .data.join() ?? ""
      );
    },
    { x, y },
  );
}

test("a cell gives its value, and a click marks its winning moves", async ({ page }) => {
  await visit(page, { rules: "wythoff", work: "1e8" });
  await settled(page);
  await page.mouse.move(...(await cell(page, 12, 7, SCALE)));
  await expect(page.locator("output")).toHaveText(
    `x = 12, y = 7: value ${valueOf("wythoff", "12,7")}, a win`,
  );

  // The ring round the loss (4, 7) passes through this pixel.
  const onRing = () => cell(page, 3.52, 7, SCALE);
  expect(await colourAt(page, await cell(page, 3.65, 7.35, SCALE))).toBe("12,12,16,255");
  await page.mouse.click(...(await cell(page, 12, 7, SCALE)));
  await expect(card(page, "Ask about a position")).toContainText("(12, 7) → (4, 7)");
  await expect.poll(async () => colourAt(page, await onRing())).toBe("255,255,255,255");
});

test("it pans and zooms, and solves what comes into sight", async ({ page }) => {
  await visit(page, { rules: "wythoff", work: "1e8" });
  await settled(page);
  await drag(page, await cell(page, 30, 5, SCALE), await cell(page, 2, 1, SCALE));
  await page.mouse.move(...(await cell(page, 30, 10, SCALE)));
  await expect(page.locator("output")).toContainText(`x = 58, y = 14: value ${valueOf("wythoff", "58,14")},`);
  await button(page, "To the start").click();
  await button(page, "Zoom out").click();
  await page.mouse.move(...(await cell(page, 70, 30, SCALE / 2)));
  await expect(page.locator("output")).toContainText(`x = 70, y = 30: value ${valueOf("wythoff", "70,30")},`);
  await page.locator("canvas").focus();
  await page.mouse.wheel(0, -300);
  await page.mouse.move(...(await cell(page, 66, 30, SCALE / 2)));
  await expect(page.locator("output")).toContainText("x = 68, y = 30");
});

test("a proved pattern has no edge, and the keys reach all of it", async ({ page }) => {
  await visit(page, { rules: "hyper-knights", at: "18446744073709551610, 9007199254740993" });
  await expect(page.locator("output")).toContainText("y = 9007199254740993: value");
  const canvas = page.locator("canvas");
  await canvas.press("Shift+ArrowRight");
  await canvas.press("ArrowUp");
  const [x, y] = ["18446744073709551615", "9007199254740994"];
  await expect(page.locator("output")).toContainText(
    `x = ${x}, y = ${y}: value ${valueOf("hyper-knights", `${x},${y}`)},`,
  );
  await canvas.press("Enter");
  await expect(page.getByLabel("Position (")).toHaveValue(`${x}, ${y}`);
});

test("heaps stand in rows, and more coordinates give a slice", async ({ page }) => {
  await visit(page, { rules: "kayles", at: "70" });
  await expect(page.locator("output")).toHaveText("n = 70: value 6, a win");
  await page.getByLabel("Heaps a row").fill("7");
  await page.locator("canvas").press("ArrowDown");
  await expect(page.locator("output")).toHaveText(`n = 77: value ${valueOf("kayles", "77")}, a win`);

  await page.getByLabel("Gallery").selectOption("Nim with three heaps");
  await page.getByLabel("Up", { exact: true }).selectOption("c");
  await expect(page.locator("output")).toHaveText(`a = 9, b = 6, c = 5: value ${9 ^ 6 ^ 5}, a win`);
  await page.locator("canvas").press("ArrowUp");
  await expect(page.locator("output")).toHaveText(`a = 9, b = 6, c = 6: value 9, a win`);
});

test("a small automaton is drawn with all its states and edges", async ({ page }) => {
  await visit(page, { rules: "wythoff", outcomes: "1", tab: "automaton" });
  const dot = pregame("period", "wythoff", "--outcomes", "--dot");
  const drawing = page.getByRole("img", { name: "An automaton" });
  await expect(drawing.locator("g")).toHaveCount(dot.match(/^ {2}s\w+ \[/gm)?.length ?? NaN);
  await expect(drawing.locator("> path")).toHaveCount(dot.match(/ -> /g)?.length ?? NaN);
});
