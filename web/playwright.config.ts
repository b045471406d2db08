import { defineConfig } from "@playwright/test";
import { browserOptions } from "./tests/support/browser.ts";
import { VIDEO } from "./tests/support/video.ts";

const PORT = Number(process.env.PORT ?? 4174);
/** Every test also shows that the site works from a folder. */
const BASE = "/some/folder/";

export default defineConfig({
  projects: ["tests", "bench", "pictures"].map((name) => ({ name, testDir: name })),
  outputDir: ".work/results",
  globalSetup: "./tests/support/video.ts",
  forbidOnly: true,
  fullyParallel: true,
  reporter: "list",
  // No test waits for a time to pass, so these only bound a failure on a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: `http://localhost:${PORT}${BASE}`,
    viewport: { width: 320, height: 700 },
    serviceWorkers: "block",
    launchOptions: browserOptions(`--use-file-for-fake-video-capture=${VIDEO}`),
  },
  webServer: {
    command: `vite preview --base ${BASE} --port ${PORT} --strictPort`,
    port: PORT,
    timeout: 120_000,
  },
});
