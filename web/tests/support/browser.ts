import { execSync } from "node:child_process";
import type { LaunchOptions } from "@playwright/test";

/** The system's Chromium, or the one that CHROMIUM names, with fake cameras only. */
export function browserOptions(...args: string[]): LaunchOptions {
  return {
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream", ...args],
  };
}
