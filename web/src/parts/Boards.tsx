import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Cell, GridView, PuzzleGrid } from "../engine/protocol.ts";
import type { Cursor } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import { Board } from "./Board.tsx";
import { Segments } from "./Segments.tsx";
import "../style/boards.css";

/** In CSS pixels. A finger cannot pick among smaller cells, so a tap enlarges their grid. */
const SMALLEST_TARGET = 24;

interface Props {
  game: Game;
  /** As they are to be shown. */
  grids: GridView[];
  cursor: Cursor;
}

/** A puzzle's grids. Those of a samurai show together, or one at a time. */
export function Boards({ game, grids, cursor }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const isEnlarged = useSignal(false);
  const focus = game.focus.value;
  const hasSeveral = grids.length > 1;
  // A hint names cells by the rulers, which only a single grid has.
  const isWhole = hasSeveral && !isEnlarged.value && !game.lesson.value;

  const isZoomed = cursor.isZoomed.value;

  useEffect(() => {
    const find = (cells: string) => frame.current?.querySelector(`[role=gridcell]${cells}`);
    const hinted = find("[data-highlight=hint]") ?? find("[data-highlight=reason]");
    const cell = hinted ?? find("[aria-selected=true]");
    if (isZoomed) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isZoomed, game.lesson.value, cursor.cell.value]);

  const choose = (grid: number | null) => {
    isEnlarged.value = grid !== null;
    game.lesson.value = null;
    if (grid === null || grid === focus) return;
    game.focus.value = grid;
    cursor.cell.value = null;
  };

  const board = ({ annotations, offset: [row, column] }: GridView, grid: number) => {
    const select = (cell: Cell) => {
      game.focus.value = grid;
      cursor.cell.value = cell;
    };
    const tap = (cell: Cell) => {
      const side = (frame.current?.clientWidth ?? 0) / extent(grids);
      if (isWhole && side < SMALLEST_TARGET) isEnlarged.value = true;
      // A screen reader may click a cell without giving it the focus.
      select(cell);
      cursor.tap(annotations.layout, cell);
    };
    return (
      <div
        key={grid}
        class={grid === focus ? "is-focused" : undefined}
        hidden={!isWhole && grid !== focus}
        style={{ "--row": row, "--column": column, "--size": annotations.size }}
      >
        <Board
          label={hasSeveral ? `Grid ${grid + 1}` : "Puzzle"}
          annotations={annotations}
          pencilled={game.view.value.puzzle.grids[grid] as PuzzleGrid}
          selected={grid === focus ? cursor.cell.value : null}
          draft={cursor.draft.value?.cells ?? []}
          onSelect={select}
          onTap={tap}
        />
      </div>
    );
  };

  return (
    <div class="boards">
      {hasSeveral && (
        <Segments
          legend="Grids to show"
          isLegendHidden
          options={choices(grids)}
          value={isWhole ? null : focus}
          onChange={choose}
        />
      )}
      <div
        ref={frame}
        class={isWhole ? "is-whole" : isZoomed ? "is-zoomed" : undefined}
        style={{ "--extent": extent(grids) }}
      >
        {grids.map(board)}
      </div>
    </div>
  );
}

/** The cells along a side of the whole puzzle. */
function extent(grids: GridView[]): number {
  return Math.max(...grids.map(({ offset, annotations }) => offset[0] + annotations.size));
}

function choices(grids: GridView[]) {
  const squares = (some: GridView[]) =>
    some.map(({ offset: [y, x], annotations: { size } }) => `M${x} ${y}h${size}v${size}h-${size}z`);
  const one = (grid: GridView, index: number) => ({
    value: index,
    label: (
      <>
        <svg viewBox={`0 0 ${extent(grids)} ${extent(grids)}`} aria-hidden="true">
          <path class="is-other" d={squares(grids).join("")} />
          <path d={squares([grid]).join("")} />
        </svg>
        <span class="unseen">Grid</span> {index + 1}
      </>
    ),
  });
  return [{ value: null, label: "All" }, ...grids.map(one)];
}
