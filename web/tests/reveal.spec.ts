import { expect, test } from "./support/app.ts";
import { changed, EASY, sample } from "./support/samples.ts";

test("the choice is made before anything is spoilt, and is remembered", async ({ app, page }) => {
  await app.visit();
  await app.select("Nothing");
  await page.reload();
  await expect(page.getByRole("radio", { name: "Nothing" })).toBeChecked();
  await app.press("Printed");
  await app.expectBoard(sample("newspaper.jpg").givens);
});

test("each choice shows that much and no more", async ({ app, page }) => {
  const marked = page.getByRole("gridcell", { name: /mistake/ });
  await app.play(EASY.givens);
  await app.show("A hint");
  await expect(page.getByRole("gridcell", { name: /answer/ })).toHaveCount(1);

  await app.show("Nothing");
  await app.write(1, 3, "1");
  await app.expectBoard(changed(EASY.givens, 2, "1"));
  await expect(marked).toHaveCount(0);

  await app.show("Mistakes");
  await expect(marked).toHaveAccessibleName("Row 1, column 3: your 1, mistake");
  await app.expectBoard(changed(EASY.givens, 2, "1"));

  await app.show("Solution");
  await app.expectBoard(EASY.solution);
  await expect(marked).toHaveAccessibleName("Row 1, column 3: your 1, answer 4, mistake");
  await app.expectAccessible();
});

test("a choice made for another puzzle spoils no game", async ({ app }) => {
  const { givens } = sample("newspaper.jpg");
  await app.visit();
  await app.press("Printed");
  await app.press("Hide the solution and play");
  await app.write(1, 1, "1");
  for (const choice of ["Solution", "A hint", "Mistakes"]) {
    for (const way of ["Printed", /cells filled/]) {
      await app.expectBoard(changed(givens, 0, "1"));
      await app.press("Back");
      await app.select(choice);
      await app.press(way);
      await expect(app.page.getByRole("combobox", { name: "Show" })).toHaveValue("none");
    }
  }
});

test("a picture with no moves shows what is chosen when it arrives again", async ({ app }) => {
  await app.visit();
  await app.select("Nothing");
  await app.press("Printed");
  await app.press("Back");
  await app.select("Solution");
  await app.press("Printed");
  await app.expectTitle("Solved");
});
