import { readFileSync } from "node:fs";
import { expect, test } from "./support/app.ts";
import { sample } from "./support/samples.ts";

test("a puzzle is shared as a picture, as text and as a link", async ({ app, page, context }) => {
  const { givens, solution } = sample("newspaper.jpg");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.visit();
  await app.press("Printed");
  await app.press("Share");
  await app.expectAccessible();

  const download = page.waitForEvent("download");
  await app.press("Save the picture");
  const jpeg = readFileSync(await (await download).path());
  const greenPixels = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context?.drawImage(picture, 0, 0);
      const rgba = context?.getImageData(0, 0, picture.width, picture.height).data;
      return rgba?.filter((red, at) => at % 4 === 0 && (rgba[at + 1] ?? 0) > red + 50).length;
    },
    [...jpeg],
  );
  expect(greenPixels).toBeGreaterThan(5000);

  await app.press("Share");
  await expect(page.getByRole("link", { name: "Sudoku Coach" })).toHaveAttribute(
    "href",
    `https://sudoku.coach/en/play/${givens.replaceAll(".", "0")}`,
  );
  await app.press("Copy the grid as text");
  await app.expectText("The grid is copied");
  expect((await copied()).split("\n", 9).join("")).toBe(givens);

  await app.press("Copy a link");
  await app.expectText("The link is copied");
  const link = await copied();
  await app.forgetEverything();
  await page.goto(link);
  await app.expectBoard(givens);
  await page.reload();
  await app.expectBoard(givens);
  await app.show("Solution");
  await app.expectBoard(solution);
});

test("an installed iPhone app shares a file, and does not download it", async ({ app, page }) => {
  await page.addInitScript(() => {
    const share = async ({ files = [] }: ShareData) => {
      document.title = `shared ${files.map(({ name }) => name)}`;
    };
    Object.assign(navigator, { standalone: true, canShare: () => true, share });
  });
  await app.visit();
  await app.press("Printed");
  await app.press("Share");
  await app.press("Save the picture");
  await expect(page).toHaveTitle("shared sudoku.jpg");
  await app.press("Back");
  await app.press("Save a backup");
  await expect(page).toHaveTitle(/^shared sudolens-.*\.jsonl$/);
});
