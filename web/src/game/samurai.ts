/** The grids of one puzzle may share cells, as a samurai's do. */

import type { Annotations, Cell, GridView } from "../engine/protocol.ts";
import { cellAt, placeOf } from "./cells.ts";
import type { Edits } from "./edits.ts";

/** What a cell of one grid is called in another, if it lies in both. */
function twin(cell: Cell, from: GridView, to: GridView): Cell | undefined {
  const [row, column] = placeOf(cell);
  const [down, right] = [from.offset[0] - to.offset[0], from.offset[1] - to.offset[1]];
  return cellAt([row + down, column + right], to.annotations.size);
}

/** The cells along a side of the whole puzzle. */
export function extent(grids: GridView[]): number {
  return Math.max(...grids.map(({ offset, annotations }) => offset[0] + annotations.size));
}

/** One grid's edits, with those of another in the cells that they share. */
export function withShared(own: Edits, to: GridView, theirs: Edits, from: GridView): Edits {
  const merged = <T>(kept: Record<Cell, T>, taken: Record<Cell, T>) => {
    const unshared = Object.entries(kept).filter(([cell]) => !twin(cell, to, from));
    const shared = Object.entries(taken).flatMap(([cell, value]) => {
      const here = twin(cell, from, to);
      return here ? [[here, value] as const] : [];
    });
    return Object.fromEntries([...unshared, ...shared]);
  };
  const set = merged(own.corrections.set, theirs.corrections.set);
  const enter = merged(own.corrections.enter, theirs.corrections.enter);
  const notes = merged(own.notes, theirs.notes);
  return { corrections: { ...own.corrections, set, enter }, notes };
}

/** For drawing them all on one picture: a shared cell is left to the first grid that has it. */
export function eachCellOnce(grids: GridView[]): Annotations[] {
  const blank = { given: null, entry: null, answer: null, highlight: null };
  return grids.map((grid, index) => {
    const isTaken = (cell: Cell) => grids.slice(0, index).some((other) => twin(cell, grid, other));
    const cells = grid.annotations.cells.map((it) => (isTaken(it.cell) ? { ...it, ...blank } : it));
    return { ...grid.annotations, cells };
  });
}
