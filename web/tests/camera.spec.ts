import type { Page } from "@playwright/test";
import { expect, test } from "./support/app.ts";
import { countOpenCameras, watchCameras } from "./support/cameras.ts";
import { sample } from "./support/samples.ts";

const PRINTED = sample("newspaper.jpg");

test.use({ permissions: ["camera"] });
test.beforeEach(async ({ app, page }) => {
  await watchCameras(page);
  await app.visit();
});

/** The share of the overlay that has something drawn on it. */
function overlayCover(page: Page): Promise<number> {
  return page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const rgba = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    const drawn = rgba?.filter((value, at) => at % 4 === 3 && value > 0).length ?? 0;
    return drawn / (canvas.width * canvas.height);
  });
}

test("the answer sits on the video, and one tap keeps the puzzle", async ({ app, page }) => {
  await app.press("Point the camera");
  await app.expectText("Solved.");
  const withAnswer = await overlayCover(page);
  await page.getByLabel("Show").selectOption("none");
  await expect.poll(() => overlayCover(page)).toBeLessThan(withAnswer / 2);
  await app.expectText("Keep it to play");
  await app.expectAccessible();

  await app.press("Keep");
  await app.expectBoard(PRINTED.givens);
  await expect.poll(() => countOpenCameras(page)).toBe(0);
  await page.getByLabel("Show").selectOption("solution");
  await app.expectBoard(PRINTED.solution);
});

test("the camera is released in the background and on leaving", async ({ app, page }) => {
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await app.press("Point the camera");
  await expect.poll(() => countOpenCameras(page)).toBe(1);
  await setHidden(true);
  await expect.poll(() => countOpenCameras(page)).toBe(0);
  await setHidden(false);
  await app.expectText("Solved.");
  await page.goBack();
  await expect.poll(() => countOpenCameras(page)).toBe(0);
});

test("a camera that opens after the user has left is released", async ({ app, page }) => {
  await page.evaluate(() => {
    const open = navigator.mediaDevices.getUserMedia;
    const allowed = new Promise((resolve) => addEventListener("allow", resolve));
    navigator.mediaDevices.getUserMedia = (wanted) => {
      document.title = "asking";
      return allowed.then(() => open(wanted));
    };
  });
  await app.press("Point the camera");
  await expect(page).toHaveTitle("asking");
  await app.press("Back");
  await app.expectTitle("sudolens");
  await page.evaluate(() => dispatchEvent(new Event("allow")));
  await expect.poll(() => page.evaluate(() => window.cameras[0]?.track.readyState)).toBe("ended");
});

test("an unplugged camera and a crash are each told, and retried", async ({ app, page }) => {
  await app.press("Point the camera");
  await app.expectText("Solved.");
  await page.evaluate(() => window.cameras[0]?.track.dispatchEvent(new Event("ended")));
  await app.expectProblem("The camera was disconnected");
  await app.press("Try again");
  await app.expectText("Solved.");

  await app.crashEngine();
  await app.expectProblem("The scanner stopped");
  expect(await countOpenCameras(page)).toBe(0);
  await app.press("Try again");
  await app.expectText("Solved.");
});

const FAULTS = {
  NotFoundError: "No camera was found",
  NotAllowedError: "The camera is blocked",
  NotReadableError: "Another app may be using it",
};

test("a missing, denied or busy camera is explained, with a way on", async ({ app, page }) => {
  for (const [name, explanation] of Object.entries(FAULTS)) {
    await page.evaluate((name) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
    }, name);
    await app.press(/^(Point the camera|Try again)$/);
    await app.expectProblem(explanation);
  }
  await app.expectAccessible();
  await app.choose(PRINTED.path);
  await app.expectBoard(PRINTED.solution);
});

test("Keep on a frame that has lost the grid takes the last that had it", async ({ app, page }) => {
  await app.press("Point the camera");
  await app.expectText("Solved.");
  // The video gives a few blank frames and then stalls, but for the one that Keep asks for.
  await page.evaluate(() => {
    const create = createImageBitmap;
    let blanks = 5;
    addEventListener("click", () => (blanks = 1), true);
    window.createImageBitmap = () => {
      if (blanks-- > 0) return create(new ImageData(480, 480));
      document.title = "stalled";
      return new Promise(() => {});
    };
  });
  await expect(page).toHaveTitle("stalled");
  await app.expectText("Point the camera at a sudoku");
  await app.press("Keep");
  await app.expectBoard(PRINTED.solution);
  const corner = await page
    .getByRole("img", { name: "Your picture" })
    .evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return canvas.getContext("2d")?.getImageData(2, 2, 1, 1).data[0] || 255;
    });
  expect(corner, "a blank frame is white").toBeLessThan(255);
});

test("the torch is offered, and frames come without requestVideoFrameCallback", async ({
  app,
  page,
}) => {
  await page.evaluate(() => {
    Object.assign(HTMLVideoElement.prototype, { requestVideoFrameCallback: undefined });
    Object.assign(MediaStreamTrack.prototype, {
      getCapabilities: () => ({ torch: true }),
      applyConstraints: async (wanted: object) => (document.title = JSON.stringify(wanted)),
    });
  });
  await app.press("Point the camera");
  await app.expectText("Solved.");
  await app.press("Torch");
  await expect(page).toHaveTitle('{"advanced":[{"torch":true}]}');
  await expect(app.button("Torch")).toHaveAttribute("aria-pressed", "true");
});
