import { registerSW } from "virtual:pwa-register";
import { tell } from "./messages.ts";

/** Stores the site for use offline. A new version waits until the user agrees, or leaves. */
export function workOffline(): void {
  const update = registerSW({
    immediate: true,
    onNeedRefresh: () =>
      tell("A new version is ready.", { label: "Reload", run: () => void update() }),
  });
}
