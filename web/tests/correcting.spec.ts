import { expect, test } from "./support/app.ts";
import { drawPuzzle, drawSmudged } from "./support/pictures.ts";
import { changed, EASY } from "./support/samples.ts";

test("any cell becomes a given, an entry or empty, with undo", async ({ app, page }) => {
  await app.visit();
  await app.choose(await drawPuzzle(page, { layers: [EASY.givens] }));
  await app.select(/Correct/);
  await app.write(1, 3, "5");
  await app.expectTitle("Not solved");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/given 5, breaks a rule/);
  await expect(page.getByRole("img", { name: "Row 1, column 3 in the picture" })).toBeVisible();

  await app.select("Mine");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/your 5, answer 4, mistake/);
  await app.press("Empty");
  await expect(app.cell(1, 3)).toHaveAccessibleName("Row 1, column 3: answer 4");

  await app.press("Undo");
  await app.press("Undo");
  await app.expectBoard(changed(EASY.givens, 2, "5"));
  await page.keyboard.press("Control+z");
  await app.expectBoard(EASY.solution);
});

test("a doubtful cell is shown enlarged, and takes a rival digit or any other", async ({
  app,
  page,
}) => {
  await app.visit();
  await app.choose(await drawSmudged(page, EASY.givens));
  await app.select(/Correct/);
  const question = page.getByRole("region", { name: "The selected cell" });
  const selected = page.getByRole("gridcell", { selected: true });
  await expect(question.getByRole("img")).toBeVisible();
  await expect(page.locator(".advice")).toBeInViewport({ ratio: 1 });
  await app.expectAccessible();

  const rival = app.button(/^It is \d/).last();
  const digit = await rival.innerText();
  await rival.click();
  await expect(selected).toHaveAccessibleName(new RegExp(`: (given|your) ${digit}(?!.*hard to)`));
});

test("the keypad answers a doubt as what it asks about", async ({ app, page }) => {
  const grid = { givens: EASY.givens, status: "solved", doubtful: ["r1c1", "r1c3"] };
  const buffer = Buffer.from(JSON.stringify({ schema: 1, status: "ok", grids: [grid] }));
  await app.visit();
  await app.select("Nothing");
  await app.choose({ name: "scan.json", mimeType: "application/json", buffer });
  await app.select(/Correct/);
  await app.expectText("r1c1: what is printed?");
  await app.press("5");
  await expect(app.cell(1, 1)).toHaveAccessibleName(/given 5$/);
  await app.press("Next doubt");
  await app.expectText("r1c3: what did you write?");
  await page.keyboard.press("2");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/your 2$/);
});

test("an unsolved reading without its picture gets no answer until confirmed", async ({
  app,
  page,
}) => {
  const grid = { status: "uncertain", givens: changed(EASY.givens, 2, "5") };
  const buffer = Buffer.from(JSON.stringify({ schema: 1, status: "ok", grids: [grid] }));
  await app.visit();
  await app.choose({ name: "scan.json", mimeType: "application/json", buffer });
  await app.expectTitle("Not solved");

  await page.reload();
  await app.cell(1, 3).click();
  await app.press("Empty");
  await app.expectBoard(EASY.givens);
  await app.expectTitle("Not solved");
  await app.press("Share");
  await app.expectText("confirm it before you share");
  await expect(app.button("Copy a link")).toHaveCount(0);
  await app.press("Close");

  await app.press("Confirm the printed digits");
  await app.expectBoard(EASY.solution);
});
