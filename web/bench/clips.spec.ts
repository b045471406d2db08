import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { chromium, expect, test } from "@playwright/test";
import { App } from "../tests/support/app.ts";
import { browserOptions } from "../tests/support/browser.ts";
import { DATA, engineUsage, takeCalls, timeCalls } from "./meter.ts";

const PERIODS = 6;
const PERIOD_SECONDS = 10;
/** Frames in flight come and go by about this much. Leaking one frame in fifty would exceed it. */
const MEMORY_SLACK_MB = 20;

test("the answer follows each clip at 25 frames a second, with flat memory", async ({
  baseURL,
}, info) => {
  test.setTimeout(1_800_000);
  const clips = readdirSync(join(DATA, "videos")).filter((name) => name.endsWith(".mp4"));
  expect(clips).not.toEqual([]);
  for (const clip of clips) {
    const video = info.outputPath("clip.y4m");
    const source = join(DATA, "videos", clip);
    execFileSync("ffmpeg", ["-v", "error", "-i", source, "-pix_fmt", "yuv420p", video]);
    const browser = await chromium.launch(
      browserOptions("--js-flags=--expose-gc", `--use-file-for-fake-video-capture=${video}`),
    );
    const page = await browser.newPage({ baseURL, permissions: ["camera"] });
    const app = new App(page);
    await timeCalls(page);
    await app.visit();
    await app.press("Point the camera");
    await app.expectText("Solved.");
    await page.waitForTimeout(1000 * PERIOD_SECONDS);

    await takeCalls(page, "track");
    const [start, before] = [performance.now(), await engineUsage(browser)];
    const usages = [];
    for (let period = 0; period < PERIODS; period++) {
      await page.waitForTimeout(1000 * PERIOD_SECONDS);
      await page.evaluate("gc()");
      await page.workers()[0]?.evaluate("gc()");
      usages.push(await engineUsage(browser));
    }
    const frames = await takeCalls(page, "track");
    const rate = (1000 * frames.length) / (performance.now() - start);
    await browser.close();
    rmSync(video);

    const cpuMs = ((usages.at(-1)?.cpuMs ?? Number.NaN) - before.cpuMs) / frames.length;
    const answered = (100 * frames.filter(({ isAnswered }) => isAnswered).length) / frames.length;
    const memory = usages.map(({ megabytes }) => Math.round(megabytes));
    console.log(
      `${clip}: ${rate.toFixed(1)} frames a second, ${answered.toFixed(0)}% with the answer; ` +
        `engine CPU ${cpuMs.toFixed(1)} ms a frame; memory ${memory.join(" ")} MB; load ${loadavg()[0]}`,
    );
    const [early, late] = [memory.slice(0, PERIODS / 2), memory.slice(PERIODS / 2)];
    expect.soft(rate).toBeGreaterThanOrEqual(25);
    expect.soft(Math.min(...late) - Math.min(...early)).toBeLessThan(MEMORY_SLACK_MB);
  }
});
