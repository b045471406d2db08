/** Recent puzzles. Each has a key of its own, so that tabs and versions spoil no one else's. */

import { signal } from "@preact/signals";
import type { Puzzle } from "../engine/protocol.ts";
import { SAVED, type Saved } from "./record.ts";
import { keys, load, remove, store } from "./storage.ts";

const PREFIX = "puzzle.";
const MAX_RECENT = 30;

function loadAll(): Saved[] {
  const stored = keys().filter((key) => key.startsWith(PREFIX));
  return stored.flatMap((key) => load(key, SAVED) ?? []).sort((a, b) => b.time - a.time);
}

/** Newest first. */
export const recent = signal(loadAll());
addEventListener("storage", () => {
  recent.value = loadAll();
});

export function findSaved(id: string): Saved | undefined {
  return recent.peek().find((saved) => saved.id === id);
}

/** A puzzle that is opened twice and not played in between is listed once. */
export function idFor(puzzle: Puzzle): string {
  const identity = ({ grids }: Puzzle) =>
    JSON.stringify(
      grids.map(({ givens, entries, layout: { symbols, rules, regions, cages } }) => [
        givens,
        entries,
        symbols,
        rules,
        regions,
        cages,
      ]),
    );
  const isSame = (saved: Saved) =>
    identity(saved.puzzle) === identity(puzzle) && saved.notes.flatMap(Object.keys).length === 0;
  return recent.peek().find(isSame)?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Whether it was saved. */
export function save(saved: Saved): boolean {
  const isSaved = store(PREFIX + saved.id, saved);
  const all = loadAll();
  for (const { id } of all.splice(MAX_RECENT)) remove(PREFIX + id);
  recent.value = all;
  return isSaved;
}

export function forget(id: string): void {
  remove(PREFIX + id);
  recent.value = loadAll();
}
