/** Which screen shows. Every screen is one step from home, so Back always leads there. */

import { signal } from "@preact/signals";
import type { Game } from "../game/game.ts";
import type { Page } from "../game/page.ts";
import { message, offerRetry, warn, work } from "./messages.ts";

export type Screen =
  | { name: "home" }
  | { name: "camera" }
  | { name: "corners"; picture: ImageBitmap; isUnread: boolean }
  | { name: "puzzle"; game: Game; page?: Page };

/** What the browser's history holds for any screen but home. */
export interface Visit {
  puzzleId?: string;
}

/** The user's input was no puzzle. Its message is for them, and trying again would not help. */
export class Refusal extends Error {}

export const screen = signal<Screen>({ name: "home" });

/** Counts navigations, so that slow work cannot replace what the user has chosen since. */
let latest = 0;

export function show(next: Screen): void {
  latest++;
  work.value = null;
  if (message.peek()?.isProblem) message.value = null;
  screen.value = next;
  const visit: Visit = { puzzleId: next.name === "puzzle" ? next.game.id : undefined };
  if (next.name === "home") history.replaceState(null, "");
  else if (history.state) history.replaceState(visit, "");
  else history.pushState(visit, "");
}

export function goHome(): void {
  history.back();
}

/** Shows the screen that some work leads to, or says why it leads nowhere. */
export function showAfter(label: string, prepare: () => Promise<Screen>): void {
  const mine = ++latest;
  message.value = null;
  work.value = label;
  prepare().then(
    (next) => mine === latest && show(next),
    (error: unknown) => {
      if (mine !== latest) return;
      work.value = null;
      if (error instanceof Refusal) warn(error.message);
      else offerRetry(error, () => showAfter(label, prepare));
    },
  );
}
