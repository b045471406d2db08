import { readFileSync } from "node:fs";
import { expect, test } from "./support/app.ts";
import { drawPuzzle, GRID_SHARE } from "./support/pictures.ts";
import { EASY, sample } from "./support/samples.ts";

const PRINTED = sample("newspaper.jpg");

test.beforeEach(({ app }) => app.visit());

test("a new visitor chooses a picture and sees its solution", async ({ app, page }) => {
  await app.expectAccessible();
  const chooser = page.waitForEvent("filechooser");
  await app.press("Choose a picture");
  await (await chooser).setFiles(PRINTED.path);
  await app.expectBoard(PRINTED.solution);
  await app.expectTitle("Solved");
  await app.expectText(/^(easy|medium|hard|expert|extreme) · \d+\.\d$/);
  await app.expectAccessible();
  await page.goBack();
  await app.expectTitle("sudolens");
});

test("a picture can be dropped or pasted", async ({ app, page }) => {
  const send = (type: string, path: string) =>
    page.evaluate(
      ({ type, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "photo.jpg"));
        const drop = new DragEvent(type, { dataTransfer: data });
        dispatchEvent(type === "drop" ? drop : new ClipboardEvent(type, { clipboardData: data }));
      },
      { type, bytes: [...readFileSync(path)] },
    );
  await send("drop", PRINTED.path);
  await app.expectBoard(PRINTED.solution);
  await send("paste", sample("played.jpg").path);
  await app.expectBoard(sample("played.jpg").solution);
});

test("a 48-megapixel photo is read, and turned as its EXIF says", async ({ app, page }) => {
  const size = { width: 8000, height: 6000 };
  await app.choose(await drawPuzzle(page, { layers: [EASY.givens], ...size, isTurned: true }));
  await app.expectBoard(EASY.solution);
  const shown = await page.getByRole("img", { name: "Your picture" }).boundingBox();
  expect(shown && shown.width / shown.height).toBeCloseTo(size.width / size.height, 1);
});

test("of several puzzles one is tapped, and the answer key is left out", async ({ app }) => {
  await app.press("Whole page");
  await app.expectText("Puzzle 1 of 2 in this picture");
  await app.expectBoard(sample("page.jpg", 0).solution);
  await app.expectAccessible();
  await app.press("Puzzle 2");
  await app.expectBoard(sample("page.jpg", 1).solution);
  await expect(app.button("Puzzle 2")).toHaveAttribute("aria-pressed", "true");
});

test("with no grid found, the corners are dragged onto one", async ({ app, page }) => {
  await app.choose(await drawPuzzle(page, { layers: [EASY.givens], hasLines: false }));
  await app.expectTitle("No grid found");
  await app.expectAccessible();

  const box = await page.getByRole("img", { name: "Your picture" }).boundingBox();
  if (!box) throw new Error("the picture is not shown");
  const drag = async (name: string, right: number, down: number) => {
    const half = (GRID_SHARE * box.height) / 2;
    await app.button(new RegExp(`^${name} corner`)).hover();
    await page.mouse.down();
    await page.mouse.move(
      box.x + box.width / 2 + right * half,
      box.y + box.height / 2 + down * half,
    );
    await page.mouse.up();
  };
  await drag("Top left", 1, 0);
  await app.press("Read this grid");
  await app.expectProblem("corners");

  await drag("Top left", -0.7, -0.7);
  await app.press("Read this grid");
  await app.expectProblem("the corners may be off");

  await drag("Top left", -1, -1);
  await drag("Top right", 1, -1);
  await drag("Bottom right", 1, 1);
  await drag("Bottom left", -1, 1);
  await page.keyboard.press("Shift+ArrowUp");
  await expect(app.button(/^Bottom left corner.* 83% down/)).toBeFocused();
  await page.keyboard.press("Shift+ArrowDown");
  await app.press("Read this grid");
  await app.expectBoard(EASY.solution);

  await app.press("Mark a grid by its corners");
  await expect(app.button(/^Bottom left corner.* (89|90)% down/)).toBeVisible();
  await app.press("Cancel");
  await app.expectBoard(EASY.solution);
  await app.press("Back");
  await expect(app.button(/^Delete/)).toHaveCount(1);
});

test("a file that is no picture is refused by name, as text", async ({ app }) => {
  const name = "<img src=x onerror=alert(1)>.jpg";
  for (const buffer of [Buffer.from([0, 255, 1, 254]), Buffer.alloc(0)]) {
    await app.choose({ name, mimeType: "image/jpeg", buffer });
    await app.expectProblem(`${name} is not a picture`);
    await app.press("Dismiss");
  }
  await app.press("Printed");
  await app.expectBoard(PRINTED.solution);
});
