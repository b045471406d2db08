import { pathOf, SIDE } from "../draw/figure.ts";
import type { Annotations, Cell } from "../engine/protocol.ts";
import { placeOf, upTo } from "../game/cells.ts";

function frame(cell: Cell): string {
  const [top, left] = placeOf(cell).map((line) => line * SIDE);
  return `M${left} ${top}h${SIDE}v${SIDE}h-${SIDE}z`;
}

/** The grid's lines, cages, sums and selection. They lie over the cells, and are no part of their text. */
export function Lines({ annotations, selection }: { annotations: Annotations; selection: Cell[] }) {
  const { size, lines, cells } = annotations;
  const extent = size * SIDE;
  const thin = upTo(size - 1).map(
    (line) => `M0 ${line * SIDE}H${extent}M${line * SIDE} 0V${extent}`,
  );
  const sums = cells.filter(({ sum }) => sum !== null);
  return (
    <svg class="board-lines" viewBox={`0 0 ${extent} ${extent}`} aria-hidden="true">
      <path class="is-thin" d={thin.join("")} />
      <path class="is-diagonal" d={pathOf(lines.diagonals)} />
      <path class="is-window" d={pathOf(lines.windows)} />
      <path class="is-cage" d={pathOf(lines.cages)} />
      <path class="is-region" d={pathOf(lines.borders)} />
      <path class="is-selected" d={selection.map(frame).join("")} />
      {sums.map(({ cell, sum }) => (
        <text key={cell} x={placeOf(cell)[1] * SIDE} y={placeOf(cell)[0] * SIDE} dx={7} dy={28}>
          {sum}
        </text>
      ))}
    </svg>
  );
}
