import { expect, test } from "./support/app.ts";
import { changed, EASY } from "./support/samples.ts";

/** No cell of it can be filled before some candidates are ruled out. */
const STUCK = "6..489152..571.43..4.53...77..64358145.29........57...21.364..5...9.......4...6..";

test("digits and pencil marks are entered, checked and undone", async ({ app }) => {
  await app.play(EASY.givens);
  await app.write(1, 1, "9");
  await app.press("Pencil");
  await app.write(1, 3, "4");
  await app.press("2");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/empty, pencil marks 2 4$/);
  await app.expectBoard(EASY.givens);
  await app.expectAccessible();

  await app.press("Pencil");
  await app.press("2");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/your 2$/);
  await app.press("Check");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/your 2, mistake$/);
  await app.press("Undo");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/empty, pencil marks 2 4$/);
});

test("a puzzle is finished by keyboard alone, and is told so", async ({ app, page }) => {
  await app.play(changed(changed(EASY.solution, 1, "."), 17, "."));
  await page.keyboard.press("Shift+Tab");
  await expect(app.cell(1, 1)).toBeFocused();
  for (const key of ["ArrowRight", "Shift+Digit7"]) await page.keyboard.press(key);
  await expect(app.cell(1, 2)).toHaveAccessibleName(/pencil marks 7$/);
  for (const key of ["3", "ArrowDown", "End", "1"]) await page.keyboard.press(key);
  await app.expectBoard(changed(EASY.solution, 17, "1"));
  await app.expectTitle("Your turn");
  for (const key of ["Backspace", "8"]) await page.keyboard.press(key);
  await app.expectTitle("Finished");
  await app.expectAccessible();
});

test("a hint grows from a nudge to the digit", async ({ app, page }) => {
  await app.play(STUCK);
  await app.press("Hint");
  await app.expectText("where to look");
  await expect(page.getByRole("gridcell", { name: /hint/ })).toHaveCount(9);
  await app.expectBoard(STUCK);

  await app.press("Explain");
  await expect(page.getByRole("gridcell", { name: /ruled out/ }).first()).toBeVisible();
  await app.expectBoard(STUCK);
  await app.expectAccessible();

  while (await app.button("Next").isVisible()) await app.press("Next");
  await expect(page.getByRole("gridcell", { name: /answer \d, the hint's cell/ })).toHaveCount(1);
  await app.press("Write it in");
  await expect(page.getByRole("gridcell", { name: /your \d$/ })).toHaveCount(1);
  await app.press("Check");
  await app.expectText("No mistakes so far");
});

test("a hint deals with a mistake first", async ({ app }) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "1");
  await app.press("Hint");
  await app.press("Explain");
  await app.press("Rub it out");
  await app.expectBoard(EASY.givens);
});
