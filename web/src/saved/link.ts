/** A link carries its puzzle in the fragment, which browsers send to no server. */

export function linkTo(fragment: string): string {
  return new URL(fragment, location.href).href;
}

/** As text for the engine, which unpacks a variant's fragment itself. */
export function puzzleInLink(fragment: string): string | null {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.has("variant") ? fragment : fields.get("puzzle");
}
