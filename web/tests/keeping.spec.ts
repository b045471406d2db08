import { readFileSync } from "node:fs";
import { expect, test } from "./support/app.ts";
import { changed, EASY, sample } from "./support/samples.ts";

const PLAYED = changed(EASY.givens, 2, "4");
const BOXES = ["aaabbbccc", "dddeeefff", "ggghhhiii"].map((row) => row.repeat(3)).join("");
const GRID = {
  layout: { size: 9, symbols: "123456789", rules: [], regions: BOXES, cages: [] },
  givens: EASY.givens,
  entries: "..4".padEnd(81, "."),
  doubtful: [],
  doubtful_layout: [],
  has_unknown_rules: false,
  vouched: true,
};
const VERSION_2 = {
  version: 2,
  id: "old",
  time: 1_700_000_000_000,
  name: null,
  puzzle: [GRID],
  notes: [{ r1c4: [2, 6] }],
  finished: false,
};

test("a game survives a reload, and can be deleted", async ({ app, page }) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "4");
  await app.expectBoard(PLAYED);
  await page.reload();
  await app.expectBoard(PLAYED);

  await app.press("Back");
  const listed = app.button(/^31 of 81 cells filled/);
  await expect(listed).toHaveCount(1);
  await app.press(/^Delete/);
  await app.press("Undo");
  await app.expectAccessible();
  await listed.click();
  await app.expectBoard(PLAYED);

  await app.press("Back");
  await app.press(/^Delete/);
  await page.reload();
  await app.expectText("Puzzles that you open are kept here");
});

test("version 2 is read, and damaged or newer records are left alone", async ({ app, page }) => {
  const stored = {
    "sudolens.reveal": '"none"',
    "sudolens.puzzle.old": JSON.stringify(VERSION_2),
    "sudolens.puzzle.newer": JSON.stringify({ ...VERSION_2, id: "newer", version: 4 }),
    "sudolens.puzzle.short": JSON.stringify({
      ...VERSION_2,
      puzzle: [{ ...GRID, givens: "1" }],
    }),
    "sudolens.puzzle.damaged": '{"version": 2, "puz',
  };
  await page.addInitScript((stored) => void Object.assign(localStorage, stored), stored);
  await app.visit();
  await app.press(/cells filled/);
  await app.expectBoard(PLAYED);
  await expect(app.cell(1, 4)).toHaveAccessibleName(/pencil marks 2 6/);
  await app.press("Hint");
  await app.expectText("where to look");
  await page.reload();
  await app.expectBoard(PLAYED);
  const newer = await page.evaluate(() => localStorage.getItem("sudolens.puzzle.newer"));
  expect(newer).toBe(stored["sudolens.puzzle.newer"]);
});

const BREAK_STORAGE = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
};

for (const [fault, breakStorage] of Object.entries(BREAK_STORAGE)) {
  test(`${fault} storage loses only the saving`, async ({ app, page }) => {
    await page.addInitScript(breakStorage);
    await app.play(EASY.givens);
    await app.write(1, 3, "4");
    await app.expectBoard(PLAYED);
    await app.expectText("the puzzle will not be kept");
  });
}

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

  await app.press("Copy the grid as text");
  await app.expectText("The grid is copied");
  expect((await copied()).split("\n", 9).join("")).toBe(givens);

  await app.press("Copy a link");
  await app.expectText("The link is copied");
  const link = await copied();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await app.expectBoard(solution);
});
