import { signal } from "@preact/signals";
import type { Cell, Layout } from "../engine/protocol.ts";
import { cageOf, cellsOfRegion, regionOf } from "./layout.ts";

/** The part of a puzzle that the user is working on. */
export type Part = "digits" | "regions" | "cages" | "rules";

/** A region or a cage that is being redrawn. */
interface Draft {
  /** The cell that was tapped first. */
  origin: Cell;
  cells: Cell[];
}

/** What is chosen on the board. */
export class Cursor {
  readonly cell = signal<Cell | null>(null);
  readonly part = signal<Part>("digits");
  readonly draft = signal<Draft | null>(null);
  /** Whether a large grid is shown enlarged, to be scrolled. */
  readonly isZoomed = signal(false);

  workOn(part: Part): void {
    this.part.value = part;
    this.draft.value = null;
  }

  /** The first tap takes up a region or a cage, and each further one adds or drops a cell. */
  tap(layout: Layout, cell: Cell): void {
    const [part, draft] = [this.part.peek(), this.draft.peek()];
    if (draft) {
      const others = draft.cells.filter((own) => own !== cell);
      const cells = draft.cells.includes(cell) ? others : [...others, cell];
      this.draft.value = cells.length > 0 ? { ...draft, cells } : null;
    } else if (part === "regions") {
      this.draft.value = { origin: cell, cells: cellsOfRegion(layout, regionOf(layout, cell)) };
    } else if (part === "cages") {
      this.draft.value = { origin: cell, cells: cageOf(layout, cell)?.cells ?? [cell] };
    }
  }
}
