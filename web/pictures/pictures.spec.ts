/** Renders the pictures that are committed: the icons, and the README's screenshot. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "../tests/support/app.ts";

const project = (path: string) => join(import.meta.dirname, "../..", path);

test("icons", async ({ page }) => {
  const icon = readFileSync(project("web/public/icon.svg"), "utf8");
  await page.setContent(`<body style="display: grid; margin: 0">${icon}</body>`);
  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: project(`web/public/icon-${size}.png`) });
  }
});

test.describe(() => {
  test.use({
    viewport: { width: 360, height: 700 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
    permissions: ["camera"],
  });

  test("screenshot", async ({ app, page }, info) => {
    const screens: string[] = [];
    const shoot = async () => {
      const path = info.outputPath(`${screens.length}.png`);
      screens.push(path);
      await page.screenshot({ path });
    };
    await app.visit();
    await shoot();

    await app.press("Point the camera");
    await app.expectText("Solved.");
    // On a busy machine the answer trails a moving picture.
    await page.locator("video").evaluate((video: HTMLVideoElement) => video.pause());
    await page.waitForTimeout(3000);
    await shoot();

    await app.press("Back");
    await page.emulateMedia({ colorScheme: "dark" });
    await app.select("Mistakes");
    await app.press("Half played");
    await app.press("Hint");
    await app.press("Explain");
    await app.expectText("Apply");
    await shoot();

    const framed = [
      "-bordercolor",
      "#999",
      "-border",
      "2",
      "-bordercolor",
      "white",
      "-border",
      "24",
    ];
    const joined = ["+append", "-resize", "1500", "-quality", "85", project("docs/app.jpg")];
    execFileSync("convert", [...screens, ...framed, ...joined]);
  });
});
