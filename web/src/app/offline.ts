/** Stores the site for use offline. A new version waits until the user agrees, or leaves. */

import { engineState, warmUp } from "../engine/client.ts";
import { tell } from "./messages.ts";

/** After a download has failed. Coming online, or back to the tab, is tried at once. */
const RETRY_MS = 60_000;

function offerUpdate({ waiting, active }: ServiceWorkerRegistration): void {
  if (!waiting || !active) return;
  const run = () => {
    // Another tab may have taken it already. Each reloads only when its own user asks.
    if (waiting.state !== "installed") return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.addEventListener(
      "statechange",
      () => waiting.state === "activated" && location.reload(),
    );
    waiting.postMessage("take over");
  };
  tell("A new version is ready.", { label: "Reload", run });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker?.register("./sw.js");
  if (!registration) return;
  const watch = () => {
    const worker = registration.installing;
    if (!worker) return;
    worker.onstatechange = () => {
      if (worker.state === "installed") offerUpdate(registration);
      if (worker.state === "redundant" && !registration.active) setTimeout(download, RETRY_MS);
    };
  };
  registration.onupdatefound = watch;
  watch();
  offerUpdate(registration);
}

/** The service worker comes second, so that it finds the engine in the browser's cache. */
async function download(): Promise<void> {
  await warmUp();
  if (engineState.peek() === "ready") await register().catch(console.error);
}

export function workOffline(): void {
  const retry = () => {
    if (!document.hidden && !navigator.serviceWorker?.controller) void download();
  };
  addEventListener("online", retry);
  document.addEventListener("visibilitychange", retry);
  void warmUp();
  engineState.subscribe((state) => state === "ready" && void download());
}
