import type { Annotation, Cell, Digit, Highlight } from "../engine/protocol.ts";

export const DIGITS: Digit[] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The row and the column, from 0. */
export function placeOf(cell: Cell): [row: number, column: number] {
  const [row = 1, column = 1] = cell.slice(1).split("c").map(Number);
  return [row - 1, column - 1];
}

export function indexOf(cell: Cell): number {
  const [row, column] = placeOf(cell);
  return row * DIGITS.length + column;
}

export function spokenName(cell: Cell): string {
  const [row, column] = placeOf(cell);
  return `Row ${row + 1}, column ${column + 1}`;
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

/** All that a sighted user sees in a cell, in words. */
export function describe(annotation: Annotation, marks: Digit[], struck: Digit[]): string {
  const { cell, given, entry, answer, highlight } = annotation;
  const facts = [
    given && `given ${given}`,
    entry && `your ${entry}`,
    answer && `answer ${answer}`,
    !shownDigit(annotation) && "empty",
    marks.length > 0 && `pencil marks ${marks.join(" ")}`,
    struck.length > 0 && `ruled out ${struck.join(" ")}`,
    highlight && HIGHLIGHT_NAMES[highlight],
  ];
  return `${spokenName(cell)}: ${facts.filter(Boolean).join(", ")}`;
}
