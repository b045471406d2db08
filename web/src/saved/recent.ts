/** Recent puzzles. Each has a key of its own, so that tabs and versions spoil no one else's. */

import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Kept } from "../engine/protocol.ts";
import type { Notes } from "../game/edits.ts";
import { keys, load, remove, store } from "./storage.ts";

const PREFIX = "puzzle.";
const MAX_RECENT = 30;

const GRID = v.pipe(v.string(), v.regex(/^[1-9.]{81}$/));
const CELL = v.pipe(v.string(), v.regex(/^r[1-9]c[1-9]$/));
const SAVED = v.object({
  version: v.literal(1),
  id: v.string(),
  time: v.pipe(
    v.number(),
    v.check((time) => !Number.isNaN(new Date(time).getTime())),
  ),
  puzzle: v.object({ givens: GRID, entries: GRID, doubtful: v.array(CELL), vouched: v.boolean() }),
  notes: v.record(CELL, v.array(v.picklist([1, 2, 3, 4, 5, 6, 7, 8, 9]))),
  finished: v.boolean(),
});

export interface Saved {
  version: 1;
  id: string;
  time: number;
  puzzle: Kept;
  notes: Notes;
  finished: boolean;
}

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
export function idFor(puzzle: Kept): string {
  const isSame = (saved: Saved) =>
    saved.puzzle.givens === puzzle.givens &&
    saved.puzzle.entries === puzzle.entries &&
    Object.keys(saved.notes).length === 0;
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
