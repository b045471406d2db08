import { expect, test } from "./support/app.ts";
import { changed, sample } from "./support/samples.ts";

const PRINTED = sample("newspaper.jpg");

test("a crash of the engine loses neither the picture nor the game", async ({ app }) => {
  const index = PRINTED.givens.indexOf(".");
  await app.visit();
  await app.select("Nothing");
  await app.crashEngine();
  await app.choose(PRINTED.path);
  await app.expectProblem("The scanner stopped");
  await app.expectAccessible();
  await app.press("Try again");
  await app.expectBoard(PRINTED.givens);
  await app.expectText(/ · \d/);

  await app.crashEngine();
  await app.write(1, index + 1, "7");
  await app.expectProblem("The scanner stopped");
  await app.press("Try again");
  await app.expectBoard(changed(PRINTED.givens, index, "7"));
});

test("an engine that does not arrive is asked for again", async ({ app, context }) => {
  await context.route("**/*.wasm", (route) => route.abort());
  await app.visit();
  await app.choose(PRINTED.path);
  await app.expectProblem("The scanner could not be loaded");
  await context.unrouteAll();
  await app.press("Try again");
  await app.expectBoard(PRINTED.solution);
});

test.describe("on a phone, over plain HTTP", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("the camera is explained, and taking a photo works", async ({
    app,
    page,
    context,
    baseURL,
  }) => {
    // Only localhost counts as secure without HTTPS, so the site is served under another name.
    const insecure = "http://laptop.test/";
    await context.route(`${insecure}**`, async (route) => {
      const url = route.request().url().replace(insecure, `${baseURL}`);
      await route.fulfill({ response: await route.fetch({ url }) });
    });
    await page.goto(insecure);
    await app.press("Point the camera");
    await app.expectProblem("needs a secure (https) address");

    const chooser = page.waitForEvent("filechooser");
    await app.press("Take a photo");
    expect(await (await chooser).element().getAttribute("capture")).toBe("environment");
    await (await chooser).setFiles(PRINTED.path);
    await app.expectBoard(PRINTED.solution);

    await app.press("Share");
    await app.press("Copy a link");
    await expect(page.getByLabel("Select this and copy it")).toHaveValue(/#puzzle=\d{81}$/);
  });
});
