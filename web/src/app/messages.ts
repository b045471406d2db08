/** What the app has to say, whichever screen is showing. */

import { signal } from "@preact/signals";

export interface Message {
  text: string;
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

/** Long enough to read a short confirmation. Anything else stays until it is dismissed. */
const CONFIRMATION_MS = 4000;

export const message = signal<Message | null>(null);
/** What the user is waiting for. */
export const work = signal<string | null>(null);

export function tell(text: string, action?: Message["action"]): void {
  const told = { text, action };
  message.value = told;
  if (action) return;
  setTimeout(() => {
    if (message.peek() === told) message.value = null;
  }, CONFIRMATION_MS);
}

/** A confirmation speaks of the board as it was. */
export function withdrawConfirmation(): void {
  const told = message.peek();
  if (told && !told.isProblem && !told.action) message.value = null;
}

export function warn(text: string, action?: Message["action"]): void {
  message.value = { text, action, isProblem: true };
}

/** Says why something failed, and offers to do it again. */
export function offerRetry(error: unknown, retry: () => void): void {
  console.error(error);
  warn(error instanceof Error ? error.message : String(error), { label: "Try again", run: retry });
}
