import type { Annotation, Annotations, Digit } from "../engine/protocol.ts";
import { HIGHLIGHT_NAMES, shownDigit, spell, spokenName } from "./cells.ts";
import { cageOf, regionOf } from "./layout.ts";

export interface Marks {
  marks: Digit[];
  areDoubtful: boolean;
  /** The candidates that a hint rests on, and those that it rules out. */
  pattern: Digit[];
  struck: Digit[];
}

/** All that a sighted user sees in a cell, in words. */
export function describe(
  { layout, lines, symbols }: Annotations,
  annotation: Annotation,
  { marks, areDoubtful, pattern, struck }: Marks,
): string {
  const { cell, given, entry, answer, highlight, layout_highlight: layoutHighlight } = annotation;
  const spelt = (...digits: Digit[]) => digits.map((digit) => spell(symbols, digit)).join(" ");
  const cage = cageOf(layout, cell);
  const facts = [
    given && `given ${spelt(given)}`,
    entry && `your ${spelt(entry)}`,
    answer && `answer ${spelt(answer)}`,
    !shownDigit(annotation) && "empty",
    marks.length > 0 && `pencil marks ${spelt(...marks)}`,
    areDoubtful && "marks hard to read",
    pattern.length > 0 && `candidates ${spelt(...pattern)}`,
    struck.length > 0 && `ruled out ${spelt(...struck)}`,
    highlight && highlight !== layoutHighlight && HIGHLIGHT_NAMES[highlight],
    layout.rules.includes("jigsaw") && `region ${regionOf(layout, cell).toUpperCase()}`,
    lines.on_diagonals.includes(cell) && "on a diagonal",
    lines.shaded.includes(cell) && "in a window",
    cage && `cage of ${cage.sum} from ${cage.cells[0]}`,
    layoutHighlight && `${cage ? "cage" : "region"} ${HIGHLIGHT_NAMES[layoutHighlight]}`,
  ];
  return `${spokenName(cell)}: ${facts.filter(Boolean).join(", ")}`;
}
