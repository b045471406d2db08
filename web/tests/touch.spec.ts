import { expect, test } from "./support/app.ts";
import { drawSmudged } from "./support/pictures.ts";
import { changed, EASY, STUCK, variant } from "./support/samples.ts";

test.use({ hasTouch: true, isMobile: true });

test("a double tap on Hint shows no digit, on Explain writes none, and on Apply only one", async ({
  app,
  page,
}) => {
  const answer = page.getByRole("gridcell", { name: /answer/ });
  await app.play(EASY.givens);
  await app.doubleTap(app.button("Hint"), () => app.expectText("where to look"));
  await app.expectText("1 of 2");
  await expect(answer).toHaveCount(0);

  await app.doubleTap(app.button("Explain"), () => app.expectText("2 of 2"));
  await expect(answer).toHaveCount(1);
  const hinted = await app.board();

  await app.doubleTap(app.button("Apply"), () => expect(answer).toHaveCount(0));
  await app.press("Check");
  await app.expectText("No mistakes so far");
  await app.expectBoard(hinted);
  await app.press("Undo");
  await app.expectBoard(EASY.givens);
});

test("what a double tap on Undo takes back can be redone, until the next move", async ({
  app,
  page,
}) => {
  const first = changed(EASY.givens, 2, "4");
  const second = changed(first, 3, "6");
  await app.play(EASY.givens);
  await app.write(1, 3, "4");
  await app.write(1, 4, "6");
  await app.expectBoard(second);
  await expect(app.button("Redo")).toBeDisabled();
  await app.doubleTap(app.button("Undo"), () => app.expectBoard(first));
  await app.expectBoard(EASY.givens);
  await app.press("Redo");
  await app.expectBoard(first);
  await page.keyboard.press("Control+Shift+Z");
  await app.expectBoard(second);

  await page.keyboard.press("Control+z");
  await app.expectBoard(first);
  await app.write(1, 4, "2");
  await app.expectBoard(changed(first, 3, "2"));
  await expect(app.button("Redo")).toBeDisabled();
  await page.reload();
  await app.expectBoard(changed(first, 3, "2"));
});

test("a double tap on Share leaves it open, and a tap beside it closes it", async ({
  app,
  page,
}) => {
  const dialog = page.getByRole("dialog");
  await app.play(EASY.givens);
  await app.doubleTap(app.button("Share"), () => expect(dialog).toBeVisible());
  await app.expectAccessible();
  await expect(dialog).toBeVisible();
  await page.touchscreen.tap(20, 20);
  await expect(dialog).toHaveCount(0);
});

test("Next stays in one place through a long hint", async ({ app }) => {
  await app.play(STUCK);
  await app.press("Hint");
  const place = await app.button("Explain").boundingBox();
  await app.press("Explain");
  do {
    expect(await app.button("Next").boundingBox()).toEqual(place);
    await app.press("Next");
  } while (await app.button("Next").isVisible());
  const apply = await app.button("Apply").boundingBox();
  expect(apply && apply.x + apply.width).toBeLessThanOrEqual((place?.x ?? 0) + 1);
});

test("a double tap on a bin deletes one game", async ({ app, page }) => {
  await app.play(EASY.givens);
  await app.play(STUCK);
  await app.press("Back");
  await app.doubleTap(app.button(/^Delete/).first(), () => app.expectText("was deleted"));
  await page.reload();
  await expect(app.button(/^Delete/)).toHaveCount(1);
});

test("a double tap on a doubt answers only that one", async ({ app, page }) => {
  await app.visit();
  await app.choose(await drawSmudged(page, EASY.givens));
  await app.select(/Correct/);
  const question = page.getByRole("region", { name: "The selected cell" });
  const [asked, key] = [
    await question.locator("strong").innerText(),
    await app.button("5").boundingBox(),
  ];
  const before = await app.board();
  const rival = app.button(/^It is \d/).last();
  await app.doubleTap(rival, () => expect(rival).toHaveAttribute("aria-pressed", "true"));
  await expect(question.locator("strong")).toHaveText(asked);
  expect(await app.button("5").boundingBox()).toEqual(key);
  await app.press("Undo");
  await app.expectBoard(before);
  await expect(app.button("Undo")).toBeDisabled();
});

test("quick taps on neighbouring keys all count", async ({ app }) => {
  await app.play(EASY.givens);
  await app.cell(1, 3).tap();
  for (const name of ["Pencil", "1", "2", "Pencil"]) await app.button(name).tap();
  await expect(app.cell(1, 3)).toHaveAccessibleName(/pencil marks 1 2$/);
  await app.button("4").tap();
  await app.expectBoard(changed(EASY.givens, 2, "4"));
});

for (const kind of ["16x16", "killer"]) {
  test(`a ${kind} is enlarged until its marks are legible`, async ({ app, page }) => {
    await app.visit();
    await app.select("Nothing");
    await app.choose(variant(kind).path);
    await app.press("Fill in marks");
    await app.press("Enlarge");
    await expect(page.locator("[data-mark]").first()).toBeVisible();
    const heights = await page
      .locator("[data-mark]")
      .evaluateAll((marks) =>
        marks.map((mark) => Number.parseFloat(getComputedStyle(mark).fontSize)),
      );
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(11);
    expect(await page.evaluate(() => document.body.scrollWidth - innerWidth)).toBeLessThanOrEqual(
      0,
    );
  });
}
