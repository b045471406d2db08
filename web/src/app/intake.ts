/** Takes pictures and text that are dropped or pasted anywhere in the window. */

import { openFile, openText } from "./open.ts";

function accept(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  const isForField = event.target instanceof Element && event.target.closest("form, textarea");
  if (file) openFile(file);
  else if (text && !isForField) openText(text);
  else return;
  event.preventDefault();
}

export function acceptDropsAndPastes(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("paste", (event) => accept(event, event.clipboardData));
}
