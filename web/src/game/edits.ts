/** What the user has done to a grid. Each change gives a new value, which makes undo a stack. */

import type { Cell, Corrections, Digit, Role } from "../engine/protocol.ts";

export type Notes = Record<Cell, Digit[]>;

export interface Edits {
  corrections: Corrections;
  notes: Notes;
}

export const NO_CORRECTIONS: Corrections = { set: {}, enter: {}, confirm: false };
/** As a sum, it leaves the cells in no cage. */
export const NO_CAGE = 0;

function without<T>(record: Record<Cell, T>, cell: Cell): Record<Cell, T> {
  const { [cell]: _, ...rest } = record;
  return rest;
}

/** The player writes a digit or rubs one out. Either way the cell's pencil marks go. */
export function played({ corrections, notes }: Edits, cell: Cell, digit: Digit | null): Edits {
  const enter = { ...corrections.enter, [cell]: digit };
  return { corrections: { ...corrections, enter }, notes: without(notes, cell) };
}

export function withNoteToggled(edits: Edits, cell: Cell, digit: Digit): Edits {
  const before = edits.notes[cell] ?? [];
  const after = before.includes(digit) ? before.filter((d) => d !== digit) : [...before, digit];
  const others = without(edits.notes, cell);
  return {
    ...edits,
    notes: after.length > 0 ? { ...others, [cell]: after.sort((a, b) => a - b) } : others,
  };
}

/** The user says what the page holds in a cell: a given, an entry or nothing. */
export function withContent(edits: Edits, cell: Cell, role: Role, digit: Digit | null): Edits {
  const { set, enter } = edits.corrections;
  const corrections = {
    ...edits.corrections,
    set: { ...set, [cell]: role === "given" ? digit : null },
    enter: { ...enter, [cell]: role === "entry" ? digit : null },
  };
  return { corrections, notes: without(edits.notes, cell) };
}

/** The user states the regions, or whether a rule holds. */
export function withLayout(edits: Edits, statement: Partial<Corrections>): Edits {
  return { ...edits, corrections: { ...edits.corrections, ...statement } };
}

/** The user says that these cells are a cage. It takes them from any other. */
export function caged(edits: Edits, cells: Cell[], sum: number): Edits {
  return withLayout(edits, { cages: [...(edits.corrections.cages ?? []), { sum, cells }] });
}
