import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { sample } from "./samples.ts";

export const VIDEO = join(import.meta.dirname, "../../.work/camera.y4m");

/** Films the printed sample with a swaying phone, for Chromium to play as its own. */
export default function makeVideo(): void {
  const sway = "rotate=0.05*sin(PI*t):fillcolor=gray,crop=480:480:104:0,format=yuv420p";
  const input = ["-loop", "1", "-framerate", "10", "-t", "2", "-i", sample("newspaper.jpg").path];
  mkdirSync(dirname(VIDEO), { recursive: true });
  execFileSync("ffmpeg", ["-v", "error", "-y", ...input, "-vf", sway, VIDEO]);
}
