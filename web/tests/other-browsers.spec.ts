import { readFileSync } from "node:fs";
import { expect as expectSoon, test } from "@playwright/test";
import { preview } from "vite";
import { type Driver, OTHER_BROWSERS } from "./support/other-browsers.ts";
import { changed, EASY, sample } from "./support/samples.ts";

/** WebKit interprets the engine at first, which on a busy machine takes long. */
const expect = expectSoon.configure({ timeout: 240_000 });
const PRINTED = sample("newspaper.jpg");

function user(driver: Driver) {
  const run = <T>(script: (value: T) => unknown, value?: T) =>
    driver.evaluate(`(${script})(${JSON.stringify(value)})`);
  const click = (name: string) => {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((it) =>
      (it.getAttribute("aria-label") ?? it.textContent).includes(name),
    );
    button?.click();
    return Boolean(button);
  };
  const board = () =>
    [...document.querySelectorAll("[role=gridcell]")]
      .map((cell) => cell.textContent || ".")
      .join("");
  return {
    run,
    press: (name: string) => expect.poll(() => run(click, name), name).toBe(true),
    expectBoard: (digits: string) => expect.poll(() => run(board)).toBe(digits),
    expectText: (text: string) =>
      expect.poll(() => run(() => document.body.textContent)).toContain(text),
  };
}

/** Puts a still picture in the place of the camera. */
async function film(jpeg: number[]) {
  const picture = await createImageBitmap(new Blob([new Uint8Array(jpeg)]));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: picture.width,
    height: picture.height,
  });
  setInterval(() => canvas.getContext("2d")?.drawImage(picture, 0, 0), 100);
  MediaDevices.prototype.getUserMedia = async () => canvas.captureStream();
}

for (const [name, start] of Object.entries(OTHER_BROWSERS)) {
  test(`${name} scans, plays, hints, keeps, films and works offline`, async () => {
    test.slow();
    const server = await preview({ configFile: false, preview: { port: 0 } });
    const site = `${server.resolvedUrls?.local[0]}`;
    const driver = await start();
    const { run, press, expectBoard, expectText } = user(driver);
    try {
      await driver.visit(`${site}#puzzle=${EASY.givens}`);
      await expectBoard(EASY.givens);
      await run(() => document.querySelectorAll<HTMLElement>("[role=gridcell]")[2]?.click());
      await press("4");
      await expectBoard(changed(EASY.givens, 2, "4"));
      for (const name of ["Hint", "Explain", "Apply", "Back"]) await press(name);
      await expectText("32 of 81 cells filled");

      await press("Half played");
      await expectBoard(sample("played.jpg").solution);
      await press("Back");
      await expectText("Try a sample");

      await run(film, [...readFileSync(PRINTED.path)]);
      await press("Point the camera");
      await expectText("Solved.");
      await press("Keep");
      await expectBoard(PRINTED.solution);

      await expect.poll(() => run(() => !!navigator.serviceWorker.controller)).toBe(true);
      await server.close();
      await driver.visit(`${site}?again`);
      await press("cells filled");
      await expectBoard(PRINTED.solution);
      await expectText("Mark a grid by its corners");
    } catch (error) {
      console.log("The page says:", await run(() => document.body.textContent));
      throw error;
    } finally {
      await Promise.all([driver.close(), server.close()]);
    }
  });
}
