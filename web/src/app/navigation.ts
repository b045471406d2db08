/** Which screen shows, and where Back leads: from a puzzle to its page if it has one, and then home. */

import { signal } from "@preact/signals";
import type { Game } from "../game/game.ts";
import type { Page } from "../game/page.ts";
import { type Message, message, offerRetry, warn, work } from "./messages.ts";

export type Screen =
  | { name: "home" }
  | { name: "camera" }
  | { name: "corners"; picture: ImageBitmap; isUnread: boolean }
  | { name: "page"; page: Page }
  | { name: "puzzle"; page: Page; game: Game };

/** What the browser's history holds for any screen but home. */
export interface Visit {
  name: Screen["name"];
  source?: string;
  place?: number;
}

/** The user's input was no puzzle. Its message is for them, and trying again would not help. */
export class Refusal extends Error {
  readonly action?: Message["action"];

  constructor(text: string, action?: Message["action"]) {
    super(text);
    this.action = action;
  }
}

export const screen = signal<Screen>({ name: "home" });

/** Counts navigations, so that slow work cannot replace what the user has chosen since. */
let latest = 0;

/** A link stays in the address until its puzzle is stored, so that a reload finds one or the other. */
function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function enter(visit: Visit): void {
  const from = (history.state as Visit | null)?.name;
  const isDeeper =
    from === undefined ||
    (from === "page" && visit.name !== "page") ||
    (from === "puzzle" && visit.name === "corners");
  if (isDeeper) history.pushState(visit, "");
  else history.replaceState(visit, "");
}

function record(next: Screen): void {
  if ("page" in next) {
    const source = next.page.source.id;
    const isNewPage = next.page.hasSeveral && history.state?.source !== source;
    if (next.name === "page" || isNewPage) enter({ name: "page", source });
    if (next.name === "puzzle") enter({ name: "puzzle", source, place: next.game.place });
  } else if (next.name === "home") {
    history.replaceState(null, "");
  } else {
    enter({ name: next.name });
  }
}

export function show(next: Screen): void {
  latest++;
  work.value = null;
  if (message.peek()?.isProblem) message.value = null;
  screen.value = next;
  forgetLink();
  record(next);
}

export function goBack(): void {
  history.back();
}

/** Shows the screen that some work leads to, or says why it leads nowhere. */
export function showAfter(label: string, prepare: () => Promise<Screen | null>): void {
  const mine = ++latest;
  if (!message.peek()?.action || message.peek()?.isProblem) message.value = null;
  work.value = label;
  prepare().then(
    (next) => {
      if (mine !== latest) return;
      work.value = null;
      if (next) show(next);
    },
    (error: unknown) => {
      if (mine !== latest) return;
      work.value = null;
      if (!(error instanceof Refusal)) return offerRetry(error, () => showAfter(label, prepare));
      forgetLink();
      warn(error.message, error.action);
    },
  );
}
