import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import { expect, test } from "./support/app.ts";
import { sample } from "./support/samples.ts";

const SITE = join(import.meta.dirname, "../dist");
const PRINTED = sample("newspaper.jpg");

const gzipped = (paths: string[]) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);

test("the whole site is at most 5 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((f) =>
    f.isFile(),
  );
  const size = gzipped(files.map(({ parentPath, name }) => join(parentPath, name)));
  console.log(`The site is ${size} bytes gzipped.`);
  expect(size).toBeLessThanOrEqual(5_000_000);
});

test("the first screen works after 100 kB, before the engine", async ({
  app,
  context,
  baseURL,
}) => {
  const loaded = new Set<string>();
  context.on("requestfinished", (request) => loaded.add(request.url().replace(`${baseURL}`, "")));
  const held = new Promise<() => Promise<void>>((resolve) => {
    void context.route("**/*.wasm", (route) => resolve(() => route.continue()));
  });
  await app.visit();
  await app.select("Nothing");
  await app.choose(PRINTED.path);
  await app.expectText("Loading the scanner");
  const letEngineIn = await held;
  const size = gzipped([...loaded].map((path) => join(SITE, path || "index.html")));
  console.log(`The first screen is ${size} bytes gzipped.`);
  expect(size).toBeLessThanOrEqual(100_000);

  await letEngineIn();
  await app.expectBoard(PRINTED.givens);
});

test("the policy refuses a script that is written into the page", async ({ page }) => {
  await page.goto("./");
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
        document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
      }),
  );
  expect(refused).toBe("inline");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it installs, updates when asked, and works offline", async ({ app, page }, info) => {
    const outDir = info.outputPath("site");
    cpSync(SITE, outDir, { recursive: true });
    const settings = { base: "/app/", build: { outDir }, preview: { port: 0 } };
    const server = await preview({ configFile: false, ...settings });
    const browser = await page.context().newCDPSession(page);
    try {
      await page.goto(`${server.resolvedUrls?.local[0]}`);
      await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
      const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
      // Every context of Playwright's is an incognito one.
      expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

      // A new version has another page, and a service worker that lists another hash for it.
      appendFileSync(join(outDir, "index.html"), '<meta name="version" content="2">');
      const worker = readFileSync(join(outDir, "sw.js"), "utf8");
      writeFileSync(join(outDir, "sw.js"), worker.replace(/(index\.html.,revision:.)/, "$1new"));
      await page.reload();
      await app.expectText("A new version is ready");
      await expect(page.locator("meta[name=version]")).toHaveCount(0);
      await app.press("Reload");
      await expect(page.locator("meta[name=version]")).toHaveCount(1);
    } finally {
      await server.close();
    }

    await browser.send("Network.clearBrowserCache");
    await page.reload();
    await app.press("Printed");
    await app.expectBoard(PRINTED.solution);
  });
});
