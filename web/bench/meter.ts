/** Measures the app from outside: the engine's replies in the page, and its process in /proc. */

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Browser, Page } from "@playwright/test";

/** Holds photos/ and videos/, which are other people's. */
export const DATA = resolve(process.env.DATA ?? "../../shared");

interface Call {
  name: string;
  ms: number;
  isAnswered: boolean;
}

declare global {
  interface Window {
    calls: Call[];
  }
}

/** Records each round trip to the worker in `window.calls`. */
export async function timeCalls(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.calls = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, ...args: Parameters<typeof post>) {
      const [{ id, path }, start] = [args[0], performance.now()];
      const listen = ({ data }: MessageEvent) => {
        if (data.id !== id) return;
        this.removeEventListener("message", listen);
        const isAnswered = data.value?.grids?.[0]?.annotations?.is_solved === true;
        window.calls.push({ name: path[0], ms: performance.now() - start, isAnswered });
      };
      this.addEventListener("message", listen);
      post.apply(this, args);
    } as typeof post;
  });
}

/** The calls of this name since the last time of asking. */
export function takeCalls(page: Page, name: string): Promise<Call[]> {
  return page.evaluate((name) => window.calls.splice(0).filter((call) => call.name === name), name);
}

/** The CPU time so far of the engine's thread, and the resident memory of its whole process. */
export async function engineUsage(browser: Browser): Promise<{ cpuMs: number; megabytes: number }> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
    const read = (file: string) => readFileSync(`/proc/${id}/${file}`, "utf8");
    const isWorker = (task: string) => read(`task/${task}/comm`).startsWith("DedicatedWorker");
    const worker = readdirSync(`/proc/${id}/task`).find(isWorker);
    if (!worker) continue;
    return {
      cpuMs: Number.parseInt(read(`task/${worker}/schedstat`), 10) / 1e6,
      megabytes: Number(/RssAnon:\s+(\d+)/.exec(read("status"))?.[1]) / 1024,
    };
  }
  throw new Error("the engine is not running");
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
