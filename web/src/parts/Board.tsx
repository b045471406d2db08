// biome-ignore-all lint/a11y/useSemanticElements: a table cannot keep its cells square
// biome-ignore-all lint/a11y/useFocusableInteractive: a grid's cells take the focus, not its rows

import { useRef } from "preact/hooks";
import { markCentre } from "../draw/figure.ts";
import type { Annotation, Annotations, Candidate, Cell, PuzzleGrid } from "../engine/protocol.ts";
import {
  annotationOf,
  cellAt,
  indexOf,
  type Place,
  placeOf,
  shownDigit,
  spell,
  upTo,
} from "../game/cells.ts";
import { describe, type Marks } from "../game/describe.ts";
import { Lines } from "./Lines.tsx";
import { Links } from "./Links.tsx";
import "../style/board.css";

/** With more places than this for pencil marks in a cell, a phone cannot show them legibly. */
const LEGIBLE_PLACES = 9;
const FEW_PLACES = 4;

interface Props {
  label: string;
  annotations: Annotations;
  /** The player's pencil marks, and the cells in which they were hard to read. */
  pencilled: PuzzleGrid;
  selected: Cell | null;
  /** The cells of a region or a cage that is being redrawn. */
  draft: Cell[];
  onSelect: (cell: Cell) => void;
  onTap: (cell: Cell) => void;
}

export function Board({ label, annotations, pencilled, selected, draft, onSelect, onTap }: Props) {
  const { size, layout, symbols, cells, candidates, eliminations, links } = annotations;
  const hasPattern = candidates.length + eliminations.length > 0;
  const grid = useRef<HTMLDivElement>(null);
  const selection = draft.length === 0 && selected ? [selected] : draft;
  const chosen = annotationOf(annotations, selected);
  const chosenDigit = draft.length === 0 && chosen && shownDigit(chosen);

  const press = (event: KeyboardEvent) => {
    const next = neighbour(selected ?? "r1c1", event.key, size);
    const elements = grid.current?.querySelectorAll<HTMLElement>("[role=gridcell]");
    if (next) elements?.[indexOf(next, size)]?.focus();
    else if (selected && [" ", "Enter"].includes(event.key)) onTap(selected);
    else return;
    event.preventDefault();
  };

  const boardCell = (annotation: Annotation) => {
    const { cell } = annotation;
    const digitsOf = (all: Candidate[]) =>
      all.filter((own) => own.cell === cell).map(({ digit }) => digit);
    const isOpen = shownDigit(annotation) === null;
    return (
      <BoardCell
        key={cell}
        annotations={annotations}
        annotation={annotation}
        marks={(isOpen && pencilled.marks[cell]) || []}
        pattern={isOpen ? digitsOf(candidates) : []}
        areDoubtful={isOpen && pencilled.doubtful_marks.includes(cell)}
        struck={isOpen ? digitsOf(eliminations) : []}
        arePacked={size > LEGIBLE_PLACES && links.length === 0}
        isSelected={selection.includes(cell)}
        isTabStop={cell === (selected ?? "r1c1")}
        isAlike={!hasPattern && !isOpen && shownDigit(annotation) === chosenDigit}
        onFocus={() => onSelect(cell)}
        onClick={() => onTap(cell)}
      />
    );
  };

  return (
    <div
      class="board"
      style={{ "--size": size }}
      data-caged={layout.cages.length > 0 || undefined}
      data-wide={symbols.some((symbol) => symbol.length > 1) || undefined}
    >
      <Ruler class="board-columns" size={size} />
      <Ruler class="board-rows" size={size} />
      <div
        ref={grid}
        role="grid"
        aria-label={label}
        aria-multiselectable={draft.length > 0 || undefined}
        onKeyDown={press}
      >
        {upTo(size).map((row) => (
          <div key={row} role="row">
            {cells.slice((row - 1) * size, row * size).map(boardCell)}
          </div>
        ))}
      </div>
      <Lines annotations={annotations} selection={selection} />
      <Links layout={layout} links={links} />
    </div>
  );
}

/** Hints and advice name cells by row and column. */
function Ruler(props: { class: string; size: number }) {
  return (
    <div class={props.class} aria-hidden="true">
      {upTo(props.size).map((number) => (
        <span key={number}>{number}</span>
      ))}
    </div>
  );
}

/** Where a key moves the focus, if it is one that does. */
function neighbour(cell: Cell, key: string, size: number): Cell | undefined {
  const [row, column] = placeOf(cell);
  const moves: Record<string, Place> = {
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    Home: [row, 0],
    End: [row, size - 1],
  };
  const place = moves[key];
  return place && (cellAt(place, size) ?? cell);
}

interface CellProps extends Marks {
  annotations: Annotations;
  annotation: Annotation;
  /** Whether the marks take the first places, and not each its digit's own. */
  arePacked: boolean;
  isSelected: boolean;
  isTabStop: boolean;
  isAlike: boolean;
  onFocus: () => void;
  onClick: () => void;
}

/** Its text is the one digit that it shows. All else in it is drawn from attributes. */
function BoardCell({ annotations, annotation, arePacked, ...state }: CellProps) {
  const { marks, pattern, struck, areDoubtful } = state;
  const { size, layout, symbols } = annotations;
  const { cell, given, entry, answer, highlight } = annotation;
  const isReplaced = entry !== null && answer !== null && entry !== answer;
  const small = upTo(size).filter((digit) => [...marks, ...pattern, ...struck].includes(digit));
  const places = arePacked ? Math.max(small.length, FEW_PLACES) : size;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the grid takes the keys
    <div
      role="gridcell"
      class={given ? "is-given" : answer ? "is-answer" : "is-entry"}
      aria-label={describe(annotations, annotation, state)}
      aria-selected={state.isSelected}
      tabIndex={state.isTabStop ? 0 : -1}
      data-shaded={annotations.lines.shaded.includes(cell) || undefined}
      data-highlight={highlight ?? undefined}
      data-replaced={isReplaced ? spell(symbols, entry) : undefined}
      data-doubtful-marks={areDoubtful || undefined}
      data-alike={state.isAlike || undefined}
      onFocus={state.onFocus}
      onClick={state.onClick}
    >
      {spell(symbols, shownDigit(annotation))}
      {small.map((digit, index) => {
        const [x, y] = markCentre(layout, arePacked ? index + 1 : digit, places);
        return (
          <i
            key={digit}
            class={
              struck.includes(digit)
                ? "is-struck"
                : pattern.includes(digit)
                  ? "is-pattern"
                  : undefined
            }
            data-mark={spell(symbols, digit)}
            style={{ "--x": x, "--y": y, "--columns": Math.ceil(Math.sqrt(places)) }}
          />
        );
      })}
    </div>
  );
}
