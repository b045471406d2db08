import { spawnSync } from "node:child_process";
import { loadavg } from "node:os";
import { join } from "node:path";
import { expect, test } from "../tests/support/app.ts";
import { labelsIn, sample } from "../tests/support/samples.ts";
import { DATA, engineUsage, median, takeCalls, timeCalls } from "./meter.ts";

const COMMAND = process.env.SUDOLENS ?? "../target/release/sudolens";
const WARM_UP = 10;
const ROUNDS = 40;

const fits = (answer: string, givens: string) => new RegExp(`^${givens}$`).test(answer);

test("a 640×480 printed photo is read in under 30 ms", async ({ app, page, browser }) => {
  const read = async (times: number) => {
    for (let round = 0; round < times; round++) {
      await app.choose(sample("newspaper.jpg").path);
      await app.expectText(/ · \d/);
      await app.press("Back");
    }
    return (await takeCalls(page, "scan")).map(({ ms }) => ms);
  };
  await timeCalls(page);
  await app.visit();
  const [first] = await read(WARM_UP);
  const before = await engineUsage(browser);
  const ms = median(await read(ROUNDS));
  const cpuMs = ((await engineUsage(browser)).cpuMs - before.cpuMs) / ROUNDS;
  console.log(
    `file to reading: ${ms.toFixed(1)} ms, and ${first?.toFixed(0)} ms the first time; ` +
      `engine CPU, with the view and the rating: ${cpuMs.toFixed(1)} ms; load ${loadavg()[0]}`,
  );
  expect(ms).toBeLessThan(30);
});

test("it solves as many everyday photos as the command line", async ({ app, page }) => {
  test.setTimeout(1_800_000);
  const folder = join(DATA, "photos/everyday");
  const right = { app: 0, command: 0 };
  const wrong: string[] = [];
  const count = (reader: keyof typeof right, file: string, answers: string[], truths: string[]) => {
    right[reader] += truths.filter((truth) => answers.some((answer) => fits(answer, truth))).length;
    if (answers.some((answer) => !truths.some((truth) => fits(answer, truth))))
      wrong.push(`${reader}: ${file}`);
  };

  await app.visit();
  for (const { file, grids } of labelsIn(folder)) {
    const truths = grids.map(({ givens }) => givens);
    const { stdout } = spawnSync(COMMAND, ["scan", "--format", "json", join(folder, file)]);
    const scanned: { kind: string; solution: string | null }[] = JSON.parse(`${stdout}`).grids;
    // As in the app, answer keys count only in a picture that has nothing else.
    const hasPuzzle = scanned.some(({ kind }) => kind === "puzzle");
    const puzzles = scanned.filter(({ kind }) => kind === "puzzle" || !hasPuzzle);
    count(
      "command",
      file,
      puzzles.flatMap(({ solution }) => solution ?? []),
      truths,
    );

    await app.choose(join(folder, file));
    await expect(app.button("Back")).toBeVisible();
    const answers: string[] = [];
    const picks = await app.button(/^Puzzle \d+$/).all();
    for (const pick of picks.length > 0 ? picks : [null]) {
      await pick?.dispatchEvent("click");
      if (pick) await expect(pick).toHaveAttribute("aria-pressed", "true");
      const title = await page.getByRole("heading", { level: 1 }).innerText();
      if (["Solved", "Finished"].includes(title)) answers.push(await app.board());
    }
    count("app", file, answers, truths);
    await app.visit();
  }
  console.log("solved:", right, "answers that match no label:", wrong);
  expect(right.app).toBeGreaterThanOrEqual(right.command - 1);
});
