import { expect, test } from "./support/app.ts";
import { changed, EASY } from "./support/samples.ts";

const ROWS = EASY.givens.replace(/.{9}/g, "$&\r\n");

test("a grid is pasted as text, and a faulty one stays there to be mended", async ({
  app,
  page,
}) => {
  await app.visit();
  await app.press("Paste a grid");
  await page.getByRole("textbox").fill("<b>no puzzle</b>");
  await app.press("Open the puzzle");
  await app.expectProblem("That is not a sudoku");
  await expect(page.getByRole("textbox")).toHaveValue("<b>no puzzle</b>");
  await app.expectAccessible();
  await page.getByRole("textbox").fill(ROWS);
  await app.press("Open the puzzle");
  await app.expectBoard(EASY.solution);
});

test("a grid that is half typed outlasts a stray tap, on a phone on its side", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await app.visit();
  await app.press("Paste a grid");
  await expect(app.button("Open the puzzle")).toBeInViewport({ ratio: 1 });
  await page.getByRole("textbox").fill("53..7");
  await page.mouse.click(5, 5);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await app.press("Paste a grid");
  await expect(page.getByRole("textbox")).toHaveValue("53..7");

  await page.getByRole("textbox").fill(ROWS);
  await app.press("Open the puzzle");
  await app.press("Back");
  await app.press("Paste a grid");
  await expect(page.getByRole("textbox")).toHaveValue("");
});

test("a text file is read as Notepad saves it", async ({ app }) => {
  await app.visit();
  const buffer = Buffer.from(`\ufeff${ROWS}\r\n${ROWS}`, "utf16le");
  await app.choose({ name: "puzzles.txt", mimeType: "text/plain", buffer });
  await app.expectBoard(EASY.solution);
});

test("a link opens its puzzle, and a damaged one is only text", async ({ app, page }) => {
  await app.visit(`#puzzle=${encodeURIComponent("<img src=x onerror=alert(1)>")}%zz`);
  await app.expectProblem("This link is cut short or altered");
  await expect(page.locator("img")).toHaveCount(0);
  await app.visit("#variant=pdnkw");
  await app.expectProblem("cut short");
  await app.visit(`#puzzle=${EASY.givens.replaceAll(".", "0")}`);
  await app.expectBoard(EASY.givens);
  await app.press("Back");
  await app.expectTitle("sudolens");
});

test("givens that break a rule get no answer, and are marked", async ({ app }) => {
  const broken = changed(EASY.givens, 2, "5");
  await app.visit(`#puzzle=${broken}`);
  await app.expectTitle("Not solved");
  await app.expectBoard(broken);
  await expect(app.cell(1, 3)).toHaveAccessibleName(/given 5, breaks a rule/);
  await app.expectAccessible();
});

test("a record of the command line's keeps its entries and its doubt", async ({ app }) => {
  const grid = { status: "uncertain", givens: EASY.givens, entries: "..4".padEnd(81, ".") };
  const buffer = Buffer.from(JSON.stringify({ schema: 1, status: "ok", grids: [grid] }));
  await app.visit();
  await app.choose({ name: "scan.json", mimeType: "application/json", buffer });
  await app.expectTitle("Not solved");
  await app.expectBoard(changed(EASY.givens, 2, "4"));
});

test("text past the limit is refused", async ({ app }) => {
  await app.visit();
  await app.choose({
    name: "log.txt",
    mimeType: "text/plain",
    buffer: Buffer.alloc(1_000_001, "1"),
  });
  await app.expectProblem("log.txt is not a sudoku: it is over 1 MB");
});
