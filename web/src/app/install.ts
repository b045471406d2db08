/** Browsers may clear a site's storage, unless it is installed or they have promised not to. */

import { signal } from "@preact/signals";

interface InstallPrompt extends Event {
  prompt(): Promise<void>;
}

/** Only iOS has this property. */
const standalone = (navigator as { standalone?: boolean }).standalone;
const isTouchDevice = navigator.maxTouchPoints > 0;
export const isOnHomeScreen = standalone === true;
/** There the user must install by hand, and storage is cleared after seven days unless they do. */
export const isInSafariTab = standalone === false && isTouchDevice;

/** Null unless the browser offers to install the app. */
export const install = signal<(() => void) | null>(null);

addEventListener("beforeinstallprompt", (event) => {
  install.value = () => {
    install.value = null;
    void (event as InstallPrompt).prompt();
  };
});
addEventListener("appinstalled", () => (install.value = null));

let hasAsked = false;

export function askToPersist(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(console.error);
  hasAsked = true;
}
