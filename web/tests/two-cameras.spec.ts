import { expect, test } from "./support/app.ts";
import { browserOptions } from "./support/browser.ts";
import { countOpenCameras, watchCameras } from "./support/cameras.ts";

// These cameras show a test card, and no puzzle.
test.use({
  launchOptions: browserOptions("--use-fake-device-for-media-stream=device-count=2,fps=5"),
  permissions: ["camera"],
});

test("the back camera is the default, and another can be chosen for good", async ({
  app,
  page,
}) => {
  await watchCameras(page);
  await app.visit();
  await app.press("Point the camera");
  await app.expectText("Point the camera at a sudoku");
  const wanted = await page.evaluate(() => window.cameras[0]?.wanted);
  expect(wanted).toMatchObject({ video: { facingMode: "environment" } });

  await page.getByLabel("Which camera").selectOption({ index: 1 });
  await expect
    .poll(() => page.evaluate(() => window.cameras[1]?.track.label))
    .toBe("fake_device_1");
  expect(await countOpenCameras(page)).toBe(1);

  await app.press("Back");
  await app.press("Point the camera");
  await expect
    .poll(() => page.evaluate(() => window.cameras[2]?.track.label))
    .toBe("fake_device_1");

  await app.press("Keep");
  await app.expectTitle("No grid found");
});
