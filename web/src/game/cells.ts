import type { Annotation, Annotations, Cell, Digit, Highlight } from "../engine/protocol.ts";

export type Place = [row: number, column: number];

/** 1 to `last`. */
export function upTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}

/** The row and the column, from 0. */
export function placeOf(cell: Cell): Place {
  const [row = 1, column = 1] = cell.slice(1).split("c").map(Number);
  return [row - 1, column - 1];
}

/** The reverse, if a grid of this size has such a cell. */
export function cellAt([row, column]: Place, size: number): Cell | undefined {
  const isInside = Math.min(row, column) >= 0 && Math.max(row, column) < size;
  return isInside ? `r${row + 1}c${column + 1}` : undefined;
}

/** Row by row. */
export function cellsOf(size: number): Cell[] {
  return upTo(size).flatMap((row) => upTo(size).map((column) => `r${row}c${column}`));
}

export function indexOf(cell: Cell, size: number): number {
  const [row, column] = placeOf(cell);
  return row * size + column;
}

export function annotationOf({ cells, size }: Annotations, cell: Cell | null) {
  return cell === null ? undefined : cells[indexOf(cell, size)];
}

export function spokenName(cell: Cell): string {
  const [row, column] = placeOf(cell);
  return `Row ${row + 1}, column ${column + 1}`;
}

/** A digit as the puzzle prints it, or nothing. */
export function spell(symbols: string[], digit: Digit | null): string {
  return symbols[(digit ?? 0) - 1] ?? "";
}

/** The digit that a cell shows in full size. */
export function shownDigit({ given, entry, answer }: Annotation): Digit | null {
  return given ?? answer ?? entry;
}

export const HIGHLIGHT_NAMES: Record<Highlight, string> = {
  doubtful: "hard to read",
  corrected: "corrected by the rules",
  reason: "part of the hint",
  hint: "the hint's cell",
  conflict: "breaks a rule",
  mistake: "mistake",
};
