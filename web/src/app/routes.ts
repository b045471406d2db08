/** Opens what the address and the history stand for: a link, something shared, a game or home. */

import { SHARED } from "../saved/inbox.ts";
import { puzzleInLink } from "../saved/link.ts";
import { goBack, screen, show, type Visit } from "./navigation.ts";
import { openLink, openSaved, openShared } from "./open.ts";

function route(): void {
  const linked = puzzleInLink(location.hash);
  const visit: Visit | null = history.state;
  if (linked !== null || location.hash === SHARED) {
    screen.value = { name: "home" };
    if (linked === null) openShared();
    else openLink(linked);
  } else if (visit?.source) {
    openSaved(visit.source, visit.place);
  } else if (visit?.name) {
    // A camera or a picture without a grid cannot be brought back.
    goBack();
  } else {
    show({ name: "home" });
  }
}

export function followAddress(): void {
  addEventListener("popstate", route);
  route();
}
