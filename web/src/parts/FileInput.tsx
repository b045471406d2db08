import { openFile } from "../app/open.ts";

/** It is on every screen, since an input that leaves the page while its picker is open loses the file. */
export function FileInput() {
  const open = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) openFile(file);
    // Otherwise the same file could not be chosen twice.
    input.value = "";
  };
  return (
    <input type="file" accept="image/*" hidden onChange={(event) => open(event.currentTarget)} />
  );
}
