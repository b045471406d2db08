/** Files from the user, and files for them. */

import { isOnHomeScreen } from "./install.ts";
import { tell } from "./messages.ts";

/** The browser reads the file some time after the click. */
const KEEP_ADDRESS_MS = 60_000;

/** Opens the app's one file input. `FileInput` takes what is chosen. */
export function chooseFile(what: "photo" | "picture" | "backup"): void {
  const input = document.querySelector("input[type=file]") as HTMLInputElement;
  input.accept = what === "backup" ? "" : "image/*";
  if (what === "photo") input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.click();
}

/** In an installed iPhone app a download does nothing or traps the user, so there it is shared. */
export async function saveFile(file: File): Promise<void> {
  if (isOnHomeScreen && navigator.canShare?.({ files: [file] })) {
    return navigator.share({ files: [file] }).catch(({ name }: Error) => {
      // The tap that asked for it counts for only a moment.
      const run = () => void saveFile(file);
      if (name !== "AbortError") tell("The file is ready.", { label: "Save", run });
    });
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}
