import { readFileSync } from "node:fs";
import type { BrowserContext } from "@playwright/test";
import { App, expect, test } from "./support/app.ts";
import { drawPuzzle, drawSmudged } from "./support/pictures.ts";
import { asText, changed, EASY, sample, variant, version2 } from "./support/samples.ts";

const PLAYED = changed(EASY.givens, 2, "4");
const PRINTED = sample("newspaper.jpg");

async function secondTab(context: BrowserContext): Promise<App> {
  const app = new App(await context.newPage());
  await app.visit();
  await app.press(/cells filled/);
  return app;
}

test("a game and its undo history survive a reload, and a deletion that is undone", async ({
  app,
  page,
}) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "4");
  await app.expectBoard(PLAYED);
  await page.reload();
  await app.expectBoard(PLAYED);

  await app.press("Back");
  await app.press(/^Delete/);
  await app.expectAccessible();
  await app.press("Undo");
  await app.press(/^31 of 81 cells filled/);
  await app.expectBoard(PLAYED);
  await app.press("Undo");
  await app.expectBoard(EASY.givens);

  await app.press("Back");
  await app.press(/^Delete/);
  await app.expectText("The puzzle was deleted");
  await page.reload();
  await app.expectText("Puzzles that you open are kept here");
});

test("a game is still there after 31 other puzzles", async ({ app, page }) => {
  await app.play(EASY.givens);
  await app.write(1, 3, "4");
  await app.expectBoard(PLAYED);
  for (let other = 0; other < 31; other++) {
    const givens = changed(EASY.solution, other, ".");
    await app.play(givens);
  }
  // Going to the same address again would be a reload, which reopens the last game.
  await page.goto("about:blank");
  await app.visit();
  await app.press("Show all 32");
  await app.press(/^31 of 81/);
  await app.expectBoard(PLAYED);
});

test("tabs follow each other, and Check loses no move", async ({ app, context }) => {
  await app.play(EASY.givens);
  const other = await secondTab(context);
  await other.write(1, 3, "4");
  await app.expectBoard(PLAYED);
  await app.press("Check");
  await app.expectText("No mistakes so far");
  await other.page.reload();
  await other.expectBoard(PLAYED);
});

test("a tab that has missed a move adds its own on top", async ({ app, page, context }) => {
  await page.addInitScript(() => {
    BroadcastChannel.prototype.addEventListener = () => {};
  });
  await app.play(EASY.givens);
  const other = await secondTab(context);
  await other.write(1, 3, "4");
  await other.expectBoard(PLAYED);
  await app.write(1, 4, "6");
  for (const tab of [app, other]) await tab.expectBoard(changed(PLAYED, 3, "6"));
});

test("a scan that a wrong rule has spoilt reopens with its digits and picture", async ({
  app,
  page,
}) => {
  const { path, solution } = sample("played.jpg");
  await app.visit();
  await app.choose(path);
  await app.expectBoard(solution);
  const own = page.getByRole("gridcell", { name: /your/ });
  const count = await own.count();
  await app.select(/Correct/);
  await app.select("Rules");
  await app.press("Diagonal");
  await app.expectTitle("Not solved");
  const unsolved = await app.board();

  await app.press("Back");
  await app.expectTitle("sudolens");
  await page.reload();
  await app.press(/Needs checking/);
  await app.expectBoard(unsolved);
  await app.expectPicture();
  await app.select("Rules");
  await app.press("Diagonal");
  await app.expectBoard(solution);
  await expect(own).toHaveCount(count);
});

test("a reopened scan still knows what each doubtful cell may be", async ({ app, page }) => {
  await app.visit();
  await app.choose(await drawSmudged(page, EASY.givens));
  await app.select(/Correct/);
  const question = page.getByRole("region", { name: "The selected cell" });
  await expect(question.getByRole("button", { name: /^It is/ }).nth(1)).toBeVisible();
  const fresh = await question.ariaSnapshot();
  await page.reload();
  await app.select(/Correct/);
  await expect.poll(() => question.ariaSnapshot()).toBe(fresh);
});

test("a mended photo is still solved when it is chosen again", async ({ app, page }) => {
  const covered = EASY.givens.slice(0, 63).padEnd(81, ".");
  await app.visit();
  const photo = await drawPuzzle(page, { layers: [covered] });
  await app.choose(photo);
  await app.expectTitle("Not solved");
  for (const [index, digit] of [...EASY.givens].entries()) {
    if (covered[index] !== digit)
      await app.write(Math.floor(index / 9) + 1, (index % 9) + 1, digit);
  }
  await app.expectBoard(EASY.solution);

  await app.press("Back");
  await app.expectTitle("sudolens");
  await page.reload();
  await app.choose(photo);
  await app.expectBoard(EASY.solution);
  await app.press("Start again");
  await app.expectBoard(covered);
  await app.press("Back");
  await expect(app.button(/^Delete/)).toHaveCount(1);
});

test("removing all cages can be undone after leaving", async ({ app }) => {
  const killer = variant("killer").first;
  await app.visit();
  await app.open(asText(killer));
  await app.select(/Correct/);
  await app.select("Cages");
  await app.press("Remove all cages");
  await app.press("Back");
  await app.press(/^\d+ of 81 cells filled/);
  await app.expectTitle("Not solved");
  await app.press("Undo");
  await app.expectBoard(killer.solution);
});

test("Back from a puzzle leads to its page, also after a reload", async ({ app, page }) => {
  await app.visit();
  await app.press("Whole page");
  await app.expectText("of 2 in this picture");
  await page.reload();
  await app.press("Back");
  await app.expectTitle("2 puzzles. Tap one.");
  await app.expectAccessible();
  for (const index of [1, 0]) {
    await app.press(`Puzzle ${index + 1}`);
    await app.expectBoard(sample("page.jpg", index).solution);
    await app.press("Back");
    await app.expectTitle("2 puzzles. Tap one.");
  }
  await app.press("Back");
  await app.expectTitle("sudolens");
});

test("a link survives a reload while the engine loads", async ({ app, page, context }) => {
  await context.route("**/*.wasm", () => {});
  await app.visit(`#puzzle=${EASY.givens}`);
  await app.expectText("Loading the scanner");
  await context.unrouteAll();
  await page.reload();
  await app.expectBoard(EASY.givens);
});

test("version 2 moves in whole, and damaged or unknown records are left alone", async ({
  app,
  page,
}) => {
  const game = version2("old", { entries: "..4".padEnd(81, ".") }, { r1c4: [2, 6] });
  const foreign = {
    "sudolens.reveal": '"none"',
    "sudolens.puzzle.newer": JSON.stringify({ ...game, id: "newer", version: 4 }),
    "sudolens.puzzle.short": JSON.stringify(version2("short", { givens: "1" })),
    "sudolens.puzzle.damaged": '{"version": 2, "puz',
  };
  const unsure = version2("unsure", { vouched: false, doubtful: ["r1c1"] });
  await app.visit();
  await page.evaluate((stored) => void Object.assign(localStorage, stored), {
    ...foreign,
    "sudolens.puzzle.old": JSON.stringify(game),
    "sudolens.puzzle.unsure": JSON.stringify(unsure),
  });
  await page.reload();
  await app.press(/^Needs checking/);
  await app.expectTitle("Not solved");
  await app.press("Back");
  await app.press(/cells filled/);
  await app.expectBoard(PLAYED);
  await page.reload();
  await expect(app.cell(1, 4)).toHaveAccessibleName(/pencil marks 2 6/);
  await app.press("Hint");
  await app.expectText("where to look");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(foreign);
});

test("a backup restores every game, and overwrites none", async ({ app, page }) => {
  const free = PRINTED.givens.indexOf(".");
  const withDigit = (digit: string) => changed(PRINTED.givens, free, digit);
  await app.play(EASY.givens);
  await app.choose(PRINTED.path);
  await app.expectPicture();
  await app.press("Hide the solution and play");
  await app.write(1, free + 1, "7");
  await app.expectBoard(withDigit("7"));
  await app.press("Back");
  const download = page.waitForEvent("download");
  await app.press("Save a backup");
  const saved = readFileSync(await (await download).path(), "utf8");
  const restore = async (text: string) => {
    const chooser = page.waitForEvent("filechooser");
    await app.press("Restore a backup");
    await (await chooser).setFiles({
      name: "games.jsonl",
      mimeType: "",
      buffer: Buffer.from(text),
    });
  };
  const games = page.locator(".recent-open");

  await app.forgetEverything();
  await app.visit();
  await restore(saved.slice(0, -100));
  await app.expectProblem(
    "Restored 1 puzzle. games.jsonl is cut short or damaged, and lacks 1 puzzle",
  );
  await games.click();
  await app.expectBoard(withDigit("7"));
  await app.expectPicture();
  await app.press("Undo");
  await app.write(1, free + 1, "8");
  await app.expectBoard(withDigit("8"));
  await app.press("Back");

  for (const text of [saved, `\ufeff${saved.replaceAll("\n", "\r\n")}`]) {
    await restore(text);
    await app.expectText("Restored 2 puzzles");
    await expect(games).toHaveCount(3);
    await page.reload();
  }
  await games.first().click();
  await app.expectBoard(withDigit("8"));
});

test("it asks for lasting storage, and offers to install", async ({ app, page }) => {
  await app.visit();
  await page.evaluate(() => {
    navigator.storage.persist = async () => {
      document.title += " persisted";
      return true;
    };
    const prompt = () => (document.title += " installed");
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
  });
  await app.press("Install the app");
  await app.press("Printed");
  await expect(page).toHaveTitle("sudolens installed persisted");
});

const BREAK_STORAGE = {
  full: () => {
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    [Storage.prototype.setItem, IDBObjectStore.prototype.put] = [refuse, refuse];
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
  },
};

for (const [fault, breakStorage] of Object.entries(BREAK_STORAGE)) {
  test(`${fault} storage loses only the saving`, async ({ app, page }) => {
    await page.addInitScript(breakStorage);
    await app.play(EASY.givens);
    await app.write(1, 3, "4");
    await app.expectBoard(PLAYED);
    await app.expectProblem("the puzzle will not be kept");
    await app.press("Back");
    await app.expectTitle("sudolens");
    await page.goForward();
    await app.expectBoard(PLAYED);
  });
}
