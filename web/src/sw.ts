/** The service worker. It keeps the site for use offline, and receives what other apps share. */

import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { leaveShared, SHARED } from "./saved/inbox.ts";

/** TypeScript cannot hold a worker's own types beside a page's. */
interface WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

async function receive(request: Request): Promise<Response> {
  await request.formData().then(leaveShared).catch(console.error);
  return Response.redirect(new URL(`./${SHARED}`, location.href), 303);
}

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const isShared = method === "POST" && url === new URL("share", location.href).href;
  if (isShared) event.respondWith(receive(event.request));
});
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
cleanupOutdatedCaches();
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
