/** What the user has done to a puzzle. Each change gives a new value, which makes undo a stack. */

import type { Annotation, Cell, Corrections, Digit, Role } from "../engine/protocol.ts";

export type Notes = Record<Cell, Digit[]>;

export interface Edits {
  corrections: Corrections;
  notes: Notes;
}

export const NO_CORRECTIONS: Corrections = { set: {}, enter: {}, confirm: false };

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
  return { ...edits, notes: after.length > 0 ? { ...others, [cell]: after.sort() } : others };
}

/** The user says what the page holds in a cell: a given, an entry or nothing. */
export function stated(edits: Edits, cell: Cell, role: Role, digit: Digit | null): Edits {
  const { set, enter, confirm } = edits.corrections;
  const corrections = {
    set: { ...set, [cell]: role === "given" ? digit : null },
    enter: { ...enter, [cell]: role === "entry" ? digit : null },
    confirm,
  };
  return { corrections, notes: without(edits.notes, cell) };
}

/** The user vouches for the givens that they see, which may not be those that were first read. */
export function confirmed(edits: Edits, shown: Annotation[]): Edits {
  const set = Object.fromEntries(shown.map(({ cell, given }) => [cell, given]));
  return { ...edits, corrections: { ...edits.corrections, set, confirm: true } };
}
