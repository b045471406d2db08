import { expect, test } from "./support/app.ts";
import { drawPuzzle } from "./support/pictures.ts";
import { changed, EASY, STUCK } from "./support/samples.ts";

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
  await page.keyboard.press("ArrowDown");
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
  await app.press("Apply");
  await expect(page.getByRole("gridcell", { name: /your \d$/ })).toHaveCount(1);
  await app.press("Check");
  await app.expectText("No mistakes so far");
});

test("a hint deals with a mistake first", async ({ app }) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "1");
  await app.press("Hint");
  await app.press("Explain");
  await app.press("Apply");
  await app.expectBoard(EASY.givens);
});

test("marks are filled in, and a digit takes its marks from its peers", async ({ app }) => {
  await app.play(EASY.givens);
  await app.press("Fill in marks");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/pencil marks 1 2 4$/);
  await expect(app.cell(1, 6)).toHaveAccessibleName(/pencil marks 2 4 6 8$/);
  await app.write(1, 3, "4");
  await expect(app.cell(1, 6)).toHaveAccessibleName(/pencil marks 2 6 8$/);
  await app.press("Undo");
  await expect(app.cell(1, 6)).toHaveAccessibleName(/pencil marks 2 4 6 8$/);
});

test("the marks in a screenshot arrive on the board", async ({ app, page }) => {
  const marks = { 2: "124", 3: "26", 5: "2468", 10: "247", 18: "12" };
  await app.visit();
  await app.select("Nothing");
  await app.choose(
    await drawPuzzle(page, { layers: [EASY.givens], marks, width: 900, height: 900 }),
  );
  await app.expectBoard(EASY.givens);
  await expect(app.cell(1, 6)).toHaveAccessibleName(/pencil marks 2 4 6 8$/);
  await app.write(1, 3, "4");
  await expect(app.cell(1, 6)).toHaveAccessibleName(/pencil marks 2 6 8$/);
});

test("Check finds a lost mark, and Hint puts it back", async ({ app }) => {
  await app.play(EASY.givens);
  await app.press("Fill in marks");
  await app.press("Pencil");
  await app.write(1, 3, "4");
  await app.press("Check");
  await app.expectText("The right digit is missing from the pencil marks of r1c3");
  for (const name of ["Hint", "Explain", "Apply"]) await app.press(name);
  await expect(app.cell(1, 3)).toHaveAccessibleName(/empty, pencil marks 1 2 4$/);
});

test("with full marks a hint is one step, which Apply makes", async ({ app, page }) => {
  const marks = page.locator("[data-mark]");
  await app.play(STUCK);
  await app.press("Fill in marks");
  await expect(marks.first()).toBeVisible();
  const before = await marks.count();
  await app.press("Hint");
  await app.press("Explain");
  await app.expectText("2 of 2");
  await app.expectAccessible();
  const struck = await page.locator(".is-struck").count();
  expect(struck).toBeGreaterThan(0);
  await app.press("Apply");
  await expect(marks).toHaveCount(before - struck);
  await app.expectBoard(STUCK);
});

test("H asks for a hint, and the focus comes back to the board", async ({ app, page }) => {
  await app.play(EASY.givens);
  await app.cell(1, 3).click();
  await app.press("Pencil");
  await expect(app.cell(1, 3)).toBeFocused();
  await page.keyboard.press("h");
  await expect(app.button("Explain")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(app.cell(1, 3)).toBeFocused();

  for (const name of ["Explain", "Apply"]) {
    await page.keyboard.press("h");
    await expect(app.button(name)).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(page.getByRole("gridcell", { name: /your \d/ })).toBeFocused();
});

test("what Check said goes with the next move", async ({ app, page }) => {
  await app.play(EASY.givens);
  // Time stands still, so that the words cannot go by themselves.
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await app.write(1, 3, "4");
  await app.press("Check");
  await expect(page.getByRole("complementary")).toHaveText(/No mistakes/);
  await app.write(1, 4, "2");
  await expect(page.getByText("No mistakes")).toHaveCount(0);
});

test("Start again, which is far below the board, says what it did", async ({ app }) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "4");
  await app.press("Start again");
  await app.expectText("Undo brings your moves back");
  await app.expectBoard(EASY.givens);
  await app.press("Undo");
  await app.expectBoard(changed(EASY.givens, 2, "4"));
});
