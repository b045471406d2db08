/** The grids of one puzzle may share cells, as a samurai's do. */

import type { Cell, GridView } from "../engine/protocol.ts";
import type { Edits } from "./edits.ts";

/** The cells along a side of the whole puzzle. */
export function extent(grids: GridView[]): number {
  return Math.max(...grids.map(({ offset, annotations }) => offset[0] + annotations.size));
}

/** One grid's edits, with those of the grid at `from` in the cells that they share. */
export function withShared(own: Edits, { twins }: GridView, theirs: Edits, from: number): Edits {
  const merged = <T>(kept: Record<Cell, T> = {}, taken: Record<Cell, T> = {}) => {
    const unshared = Object.entries(kept).filter(([cell]) => twins[cell]?.grid !== from);
    const shared = Object.entries(twins)
      .filter(([, twin]) => twin.grid === from && twin.cell in taken)
      .map(([cell, twin]) => [cell, taken[twin.cell] as T] as const);
    return Object.fromEntries([...unshared, ...shared]);
  };
  const set = merged(own.corrections.set, theirs.corrections.set);
  const enter = merged(own.corrections.enter, theirs.corrections.enter);
  const notes = merged(own.notes, theirs.notes);
  return { corrections: { ...own.corrections, set, enter }, notes };
}
