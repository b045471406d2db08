// biome-ignore-all lint/a11y/useSemanticElements: a table cannot keep its cells square
// biome-ignore-all lint/a11y/useFocusableInteractive: a grid's cells take the focus, not its rows

import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Annotation, Annotations, Candidate, Digit } from "../engine/protocol.ts";
import { DIGITS, describe, shownDigit } from "../game/cells.ts";
import type { Notes } from "../game/edits.ts";
import { Links } from "./Links.tsx";
import "../style/board.css";

interface Props {
  annotations: Annotations;
  notes: Notes;
  /** The selected cell's index. */
  selected: Signal<number | null>;
}

export function Board({ annotations, notes, selected }: Props) {
  const { size, cells, candidates, eliminations, links } = annotations;
  const hasPattern = candidates.length > 0;
  const grid = useRef<HTMLDivElement>(null);
  const chosen = selected.value === null ? undefined : cells[selected.value];
  const chosenDigit = chosen && shownDigit(chosen);

  const navigate = (event: KeyboardEvent) => {
    const next = neighbour(selected.value ?? 0, event.key, size);
    if (next === undefined) return;
    event.preventDefault();
    grid.current?.querySelectorAll<HTMLElement>("[role=gridcell]")[next]?.focus();
  };

  const cellAt = (index: number) => {
    const annotation = cells[index] as Annotation;
    const digitsOf = (all: Candidate[]) =>
      all.filter(({ cell }) => cell === annotation.cell).map(({ digit }) => digit);
    const isOpen = shownDigit(annotation) === null;
    // A hint's pattern would be lost among the player's own marks.
    const marks = hasPattern ? digitsOf(candidates) : notes[annotation.cell];
    return (
      <BoardCell
        key={annotation.cell}
        annotation={annotation}
        marks={(isOpen && marks) || []}
        struck={isOpen ? digitsOf(eliminations) : []}
        isSelected={index === selected.value}
        isTabStop={index === (selected.value ?? 0)}
        isAlike={!hasPattern && !isOpen && shownDigit(annotation) === chosenDigit}
        onSelect={() => (selected.value = index)}
      />
    );
  };

  return (
    <div class="board">
      <Ruler class="board-columns" />
      <Ruler class="board-rows" />
      <div ref={grid} role="grid" aria-label="Puzzle" onKeyDown={navigate}>
        {DIGITS.map((row) => (
          <div key={row} role="row">
            {DIGITS.map((column) => cellAt((row - 1) * size + column - 1))}
          </div>
        ))}
      </div>
      <Links links={links} />
    </div>
  );
}

/** Hints and advice name cells by row and column. */
function Ruler(props: { class: string }) {
  return (
    <div class={props.class} aria-hidden="true">
      {DIGITS.map((number) => (
        <span key={number}>{number}</span>
      ))}
    </div>
  );
}

/** Where a key moves the focus, if it does. */
function neighbour(index: number, key: string, size: number): number | undefined {
  const [row, column] = [Math.floor(index / size), index % size];
  return {
    ArrowLeft: column > 0 ? index - 1 : index,
    ArrowRight: column < size - 1 ? index + 1 : index,
    ArrowUp: row > 0 ? index - size : index,
    ArrowDown: row < size - 1 ? index + size : index,
    Home: row * size,
    End: row * size + size - 1,
  }[key];
}

interface CellProps {
  annotation: Annotation;
  marks: Digit[];
  struck: Digit[];
  isSelected: boolean;
  isTabStop: boolean;
  isAlike: boolean;
  onSelect: () => void;
}

/** Its text is the one digit that it shows. All else in it is drawn from attributes. */
function BoardCell({ annotation, marks, struck, onSelect, ...state }: CellProps) {
  const { given, entry, answer, highlight } = annotation;
  const isReplaced = entry !== null && answer !== null && entry !== answer;
  const small = DIGITS.filter((digit) => marks.includes(digit) || struck.includes(digit));
  return (
    <div
      role="gridcell"
      class={given ? "is-given" : answer ? "is-answer" : "is-entry"}
      aria-label={describe(annotation, marks, struck)}
      aria-selected={state.isSelected}
      tabIndex={state.isTabStop ? 0 : -1}
      data-highlight={highlight ?? undefined}
      data-replaced={isReplaced ? entry : undefined}
      data-alike={state.isAlike || undefined}
      onFocus={onSelect}
    >
      {shownDigit(annotation)}
      {small.map((digit) => (
        <i
          key={digit}
          class={struck.includes(digit) ? "is-struck" : undefined}
          data-mark={digit}
          style={{ "--row": Math.floor((digit - 1) / 3), "--column": (digit - 1) % 3 }}
        />
      ))}
    </div>
  );
}
