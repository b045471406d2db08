/** Opens what the address and the history stand for: a shared link, a saved puzzle or home. */

import { puzzleInLink } from "../saved/link.ts";
import { findSaved } from "../saved/recent.ts";
import { show, type Visit } from "./navigation.ts";
import { openLink, openSaved } from "./open.ts";

function route(): void {
  const shared = puzzleInLink(location.hash);
  const visit: Visit | null = history.state;
  const saved = visit?.puzzleId ? findSaved(visit.puzzleId) : undefined;
  if (shared !== null) {
    // A reload should bring back the game so far, and not start the link's puzzle again.
    history.replaceState(null, "", location.pathname + location.search);
    show({ name: "home" });
    openLink(shared);
  } else if (saved) {
    openSaved(saved);
  } else {
    show({ name: "home" });
  }
}

export function followAddress(): void {
  addEventListener("popstate", route);
  route();
}
