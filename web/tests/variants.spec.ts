import { type App, expect, test } from "./support/app.ts";
import { asText, changed, inNumbers, variant, version2 } from "./support/samples.ts";

const KILLER = variant("killer").first;
const JIGSAW = variant("jigsaw").first;
const LARGE = variant("16x16").first;
const SAMURAI = variant("samurai").grids;

/** A 4×4 with both diagonals, whose first row starts 1, 2, 3. */
const DIAGONAL_LINK =
  "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZY8qhACZ6jFu04wefStQDMIpq3gduvLgF1khKTrWbtaw8A1bjRnes0hsEEmgD2zcgGpxVVDbuPyAWjeSgA==";
const THERMOMETER_LINK =
  "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEg2ACxgYAtgHstMNpvygyEZjDD48IAEo0AwjRCo79gEzPbDgMwhlwriA=";

test.use({ hasTouch: true, permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ app }) => app.visit());

/** Shares the puzzle, and opens what was copied as a stranger would. */
async function passOn(app: App, button: "Copy a link" | "Copy the grid as text") {
  const { page } = app;
  await app.press("Share");
  await app.press(button);
  await app.expectText("is copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await app.press("Close");
  await app.press("Back");
  await app.expectTitle("sudolens");
  await app.forgetEverything();
  await app.visit();
  await (button === "Copy a link" ? page.goto(copied) : app.open(copied));
}

test("each kind of picture is read, named and solved, with no rating", async ({ app, page }) => {
  for (const kind of ["6x6", "16x16", "jigsaw", "killer", "samurai"]) {
    const { path, grids } = variant(kind);
    await app.choose(path);
    await app.expectBoard(grids.map(({ solution }) => inNumbers(solution)).join(""));
    await expect(page.locator(".subtitle")).toHaveText(kind.replace("x", "×"));
    await expect(app.button(/^Puzzle \d/)).toHaveCount(0);
    await app.press("Back");
  }
});

test("a killer's sums and cages are mended by touch, saved and shared", async ({ app, page }) => {
  // The first cage has a wrong sum, and a cell of the second.
  const [, , ...rest] = KILLER.cages;
  const misread = [
    { sum: 11, cells: ["r1c1", "r2c1", "r2c3"] },
    { sum: 13, cells: ["r1c2", "r1c3"] },
  ];
  await app.open(asText({ ...KILLER, cages: [...misread, ...rest] }));
  await app.expectText("the cages add up to 399, not 405");
  await app.expectBoard(KILLER.givens);

  await app.select("Cages");
  await app.cell(1, 2).tap();
  await app.cell(2, 3).tap();
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(3);
  await app.expectAccessible();
  await app.press("Set");
  await expect(app.cell(2, 3)).toHaveAccessibleName(/cage of 13 from r1c2/);
  await app.cell(2, 1).tap();
  await page.getByLabel("Sum").fill("17");
  await app.press("Set");
  await app.expectBoard(KILLER.solution);

  await page.reload();
  await app.expectBoard(KILLER.solution);
  await passOn(app, "Copy a link");
  await app.expectBoard(KILLER.givens);
  await app.write(1, 1, "9");
  await app.press("Check");
  await expect(app.cell(1, 1)).toHaveAccessibleName(/your 9, mistake, cage of 17/);
  await app.press("Erase");
  await app.press("Hint");
  await app.expectText("where to look");
});

test("a doubtful region is pointed out, redrawn and confirmed", async ({ app, page }) => {
  const { givens, solution, ...layout } = JIGSAW;
  const grid = {
    layout: { ...layout, regions: changed(layout.regions, 2, "a") },
    givens,
    doubtful_layout: ["r1c4"],
    vouched: false,
  };
  const stored = JSON.stringify({ ...version2("a", grid), name: "jigsaw" });
  await page.evaluate((stored) => localStorage.setItem("sudolens.puzzle.a", stored), stored);
  await page.reload();
  await app.press(/^jigsaw Needs checking/);
  await app.expectText("the region at r1c1 has 10 cells");
  await app.expectText("is its region right?");

  await app.press("Check it");
  await app.expectText("It has 8, and needs 9");
  await app.cell(1, 3).tap();
  await app.press("Set the region");
  await expect(app.cell(1, 3)).toHaveAccessibleName("Row 1, column 3: empty, region B");
  await app.expectTitle("Not solved");
  await app.press("Confirm digits and layout");
  await app.expectBoard(solution);
  await passOn(app, "Copy the grid as text");
  await app.expectBoard(solution);
});

test("an f-puzzles link brings its rule, which can be switched", async ({ app, page }) => {
  await app.press("Paste a grid");
  await page.getByRole("textbox").fill(DIAGONAL_LINK);
  await app.press("Open the puzzle");
  await app.expectText("4×4 diagonal, several solutions");
  await expect(page.getByRole("group", { name: "Digits" }).getByRole("button")).toHaveCount(4);
  await app.write(2, 1, "3");
  await app.expectBoard("1234341243212143");

  await app.select("Rules");
  await expect(app.button("Windoku")).toHaveCount(0);
  await app.press("Diagonal");
  await app.expectText("4×4, several solutions");
  await app.press("Undo");
  await app.expectBoard("1234341243212143");
});

test("unknown rules are explained, also after a reload, and get no link", async ({ app, page }) => {
  await app.open(THERMOMETER_LINK);
  await app.expectText("rules that sudolens does not know");
  await page.reload();
  await app.expectText("rules that sudolens does not know");
  await app.press("Share");
  await app.expectText("neither a link nor the text can hold");
  await expect(app.button("Copy a link")).toHaveCount(0);
});

test("a puzzle that is too much for the solver is said to be", async ({ app }) => {
  // Each row is four cages. There are no givens, and the sums were not made for the diagonals.
  const cages = (LARGE.solution.match(/.{4}/g) ?? []).map((digits, place) => ({
    sum: [...digits].reduce((sum, digit) => sum + Number.parseInt(digit, 36), 0),
    cells: [1, 2, 3, 4].map((step) => `r${1 + (place >> 2)}c${4 * (place % 4) + step}`),
  }));
  await app.open(asText({ ...LARGE, givens: ".".repeat(256), rules: ["diagonal"], cages }));
  await app.expectText("the solver gave up");
  await app.expectText("something is probably misread");
});

test("the keyboard writes 10 to 16, and a hexadecimal 0", async ({ app, page }) => {
  await app.select("Nothing");
  await app.open(asText(LARGE));
  await app.cell(1, 1).tap();
  await page.keyboard.type("15");
  await expect(app.cell(1, 1)).toHaveText("15");
  for (const key of [
    "ArrowRight",
    "Shift+Digit1",
    "Shift+Digit0",
    "Shift+Digit1",
    "Shift+Digit2",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(app.cell(1, 2)).toHaveAccessibleName(/pencil marks 1 2 10$/);

  const symbols = "0123456789ABCDEF";
  const inHex = (grid: string) =>
    grid.replace(/\w/g, (digit) => symbols.charAt(LARGE.symbols.indexOf(digit)));
  await app.press("Back");
  await app.open(asText({ ...LARGE, symbols, givens: inHex(LARGE.givens) }));
  await app.expectBoard(inHex(LARGE.givens));
  await app.cell(1, 1).tap();
  await page.keyboard.press("e");
  await app.cell(1, 2).tap();
  await page.keyboard.press("0");
  await app.expectBoard(`E0${inHex(LARGE.givens).slice(2)}`);
  await app.press("Check");
  await app.expectText("1 mistake: r1c2");
});

test("a samurai is corrected, played and shared as one", async ({ app, page }) => {
  const all = (part: "givens" | "solution") => SAMURAI.map((grid) => grid[part]).join("");
  await app.open(asText(...SAMURAI));
  await app.expectBoard(all("solution"));

  // The first grid's r7c7 is the third's r1c1, whose row has a 6.
  await app.select(/Correct/);
  await app.cell(7, 7).tap();
  await expect(page.getByRole("grid")).toHaveCount(1);
  await app.press("6");
  await app.expectText("Grid 3: 6 twice in row 1");
  await app.expectBoard(changed(changed(all("givens"), 60, "6"), 2 * 81, "6"));
  await app.expectAccessible();
  await app.select("Grid 3");
  await app.cell(1, 1).tap();
  await app.press("Empty");
  await app.expectBoard(all("solution"));

  await passOn(app, "Copy a link");
  await app.write(7, 7, "1");
  const played = changed(changed(all("givens"), 60, "1"), 2 * 81, "1");
  await app.expectBoard(played);
  await page.reload();
  await app.expectBoard(played);
});

test("a sum shows in a cell that is both selected and highlighted", async ({ app, page }) => {
  await app.select("Mistakes");
  await app.open(asText(KILLER));
  await app.write(1, 1, KILLER.solution.startsWith("1") ? "2" : "1");
  await expect(app.cell(1, 1)).toHaveAccessibleName(/mistake/);
  const withSum = await app.cell(1, 1).screenshot();
  await page
    .locator(".board-lines text")
    .first()
    .evaluate((sum) => sum.remove());
  expect(withSum.equals(await app.cell(1, 1).screenshot())).toBe(false);
});
