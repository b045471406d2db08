/** Debian's Firefox and WebKit. Playwright drives only its own builds of these. */

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";

export interface Driver {
  visit(address: string): Promise<unknown>;
  /** The value of an expression in the page, awaited. */
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<unknown>;
}

const shell = (command: string) => execSync(command).toString().trim();

async function startFirefox(): Promise<Driver> {
  const executablePath =
    process.env.FIREFOX ?? shell("command -v firefox-esr || command -v firefox");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  const page = await browser.newPage();
  return {
    visit: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function startWebKit(): Promise<Driver> {
  const port = await freePort();
  const command = ["-a", "WebKitWebDriver", `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  const stop = () => driver.pid && process.kill(-driver.pid);
  const call = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 60_000 });
    const binary = shell("ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser | tail -n 1");
    const alwaysMatch = { "webkitgtk:browserOptions": { binary, args: ["--automation"] } };
    const { sessionId } = await call("POST", "/session", { capabilities: { alwaysMatch } });
    const session = `/session/${sessionId}`;
    return {
      visit: (url) => call("POST", `${session}/url`, { url }),
      evaluate: (expression) =>
        call("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      close: () => call("DELETE", session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const OTHER_BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };
