import { expect, test } from "./support/app.ts";
import { drawPuzzle } from "./support/pictures.ts";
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

test("a doubtful cell is shown enlarged, beside its rival digits", async ({ app, page }) => {
  // With so many digits printed over one another, any reader must doubt some.
  const smudges = EASY.givens.slice(0, 45).replace(/\d/g, (digit) => `${(Number(digit) % 9) + 1}`);
  const overprint = [...smudges].map((digit, index) => (index % 2 ? digit : ".")).join("");
  await app.visit();
  await app.choose(await drawPuzzle(page, { layers: [EASY.givens, overprint] }));
  await app.select(/Correct/);
  const card = page.getByRole("list", { name: "Cells to check" }).getByRole("listitem").first();
  await expect(card.getByRole("img")).toBeVisible();
  await app.expectAccessible();

  const cell = await card.locator("strong").innerText();
  const rival = card.getByRole("button", { name: /\d/ }).last();
  const digit = await rival.innerText();
  await rival.click();
  await expect(page.locator(".doubts strong", { hasText: cell })).toHaveCount(0);
  await expect(page.getByRole("gridcell", { selected: true })).toHaveAccessibleName(
    new RegExp(`^Row ${cell[1]}, column ${cell[3]}: (given|your) ${digit}`),
  );
});

test("a reading that was not solved gets no answer later, until confirmed", async ({
  app,
  page,
}) => {
  await app.visit();
  await app.choose(await drawPuzzle(page, { layers: [EASY.givens] }));
  await app.select(/Correct/);
  await app.write(1, 3, "5");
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
