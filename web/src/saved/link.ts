/** A link carries its puzzle in the fragment, which browsers send to no server. */

const KEY = "puzzle";

export function linkTo(givens: string): string {
  // Messengers take a final full stop for the end of the sentence.
  return new URL(`#${KEY}=${givens.replaceAll(".", "0")}`, location.href).href;
}

export function puzzleInLink(fragment: string): string | null {
  return new URLSearchParams(fragment.slice(1)).get(KEY);
}
