import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Plugin, preview } from "vite";
import { App, expect, test } from "./support/app.ts";
import { sample } from "./support/samples.ts";

const SITE = join(import.meta.dirname, "../dist");
const PRINTED = sample("newspaper.jpg");

const gzipped = (paths: string[]) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);

test("the whole site is at most 4 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((f) =>
    f.isFile(),
  );
  const size = gzipped(files.map(({ parentPath, name }) => join(parentPath, name)));
  console.log(`The site is ${size} bytes gzipped.`);
  expect(size).toBeLessThanOrEqual(4_000_000);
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

test("a browser that is too old is told which ones work", async ({ app, page }) => {
  await page.addInitScript(() =>
    Reflect.deleteProperty(CanvasRenderingContext2D.prototype, "reset"),
  );
  await app.visit();
  await app.expectText("It needs iOS or Safari 17.5");
  await expect(page.getByRole("button")).toHaveCount(0);
});

const expectControlled = ({ page }: App) =>
  expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a picture that another app shares opens on a nudge", async ({ app, page }) => {
    await app.visit();
    await expectControlled(app);
    const { action, method, enctype, params } = JSON.parse(
      readFileSync(join(SITE, "manifest.webmanifest"), "utf8"),
    ).share_target;
    // The app's own policy allows no form, and the system's share sheet is no page of ours.
    const address = new URL(action, page.url());
    await page.goto("about:blank");
    await page.setContent(`<form action="${address}" method="${method}" enctype="${enctype}">
      <input type="file" name="${params.files[0].name}"><button>Send</button></form>`);
    await app.choose(PRINTED.path);
    await app.press("Send");
    await app.expectText("where to look");
    await app.expectBoard(PRINTED.givens);
    await app.expectPicture();
  });

  for (const [what, file] of [
    ["engine", /\.wasm$/],
    ["offline copy", /\.jpg$/],
  ] as const) {
    test(`a first download of the ${what} that fails is made again`, async ({ app, page }) => {
      let [isBroken, failures] = [true, 0];
      const flaky: Plugin = {
        name: "flaky",
        configurePreviewServer: ({ middlewares }) =>
          void middlewares.use((request, response, next) => {
            if (!isBroken || !file.test(`${request.url}`)) return next();
            failures++;
            response.writeHead(503).end();
          }),
      };
      const server = await preview({ configFile: false, plugins: [flaky], preview: { port: 0 } });
      try {
        await page.goto(`${server.resolvedUrls?.local[0]}`);
        await expect.poll(() => failures).toBeGreaterThan(0);
        isBroken = false;
        const isControlledOnceOnline = () =>
          dispatchEvent(new Event("online")) && !!navigator.serviceWorker.controller;
        await expect.poll(() => page.evaluate(isControlledOnceOnline)).toBe(true);
      } finally {
        await server.close();
      }
      await page.reload();
      await app.press("Printed");
      await app.expectBoard(PRINTED.solution);
    });
  }

  test("it installs, updates when asked, and works offline", async ({ app, page }, info) => {
    const outDir = info.outputPath("site");
    cpSync(SITE, outDir, { recursive: true });
    const settings = { base: "/app/", build: { outDir }, preview: { port: 0 } };
    const server = await preview({ configFile: false, ...settings });
    const browser = await page.context().newCDPSession(page);
    try {
      await page.goto(`${server.resolvedUrls?.local[0]}`);
      await expectControlled(app);
      const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
      // Every context of Playwright's is an incognito one.
      expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

      const other = new App(await page.context().newPage());
      await other.page.goto(page.url());
      await other.choose(PRINTED.path);
      await other.expectBoard(PRINTED.solution);

      // A new version has another page, and a service worker that lists another hash for it.
      appendFileSync(join(outDir, "index.html"), '<meta name="version" content="2">');
      const worker = readFileSync(join(outDir, "sw.js"), "utf8");
      writeFileSync(
        join(outDir, "sw.js"),
        worker.replace(/(revision.?:\s*.)(\w+.,\s*.?url.?:\s*.index\.html)/, "$1new$2"),
      );
      await page.reload();
      await app.expectText("A new version is ready");
      await expect(page.locator("meta[name=version]")).toHaveCount(0);
      await app.press("Reload");
      await expect(page.locator("meta[name=version]")).toHaveCount(1);

      await other.press("Reload");
      await expect(other.page.locator("meta[name=version]")).toHaveCount(1);
      await other.expectBoard(PRINTED.solution);
      await other.expectPicture();
    } finally {
      await server.close();
    }

    await browser.send("Network.clearBrowserCache");
    await page.reload();
    await app.press("Printed");
    await app.expectBoard(PRINTED.solution);
  });
});
