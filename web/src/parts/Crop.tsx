import { useEffect, useRef } from "preact/hooks";
import { fitted } from "../draw/canvas.ts";
import { cellToPicture } from "../draw/lattice.ts";
import type { Cell, Lattice } from "../engine/protocol.ts";
import { spokenName } from "../game/cells.ts";

/** In cells. The margin shows strokes that stray over the lines. */
const ONE_CELL = 1.25;
export const WITH_NEIGHBOURS = 3;

export interface Source {
  picture: ImageBitmap;
  lattice: Lattice;
}

interface Props {
  source: Source;
  cell: Cell;
  /** In cells. */
  span?: number;
}

/** One cell of the picture, upright and enlarged. */
export function Crop({ source: { picture, lattice }, cell, span = ONE_CELL }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = fitted(canvas.current as HTMLCanvasElement, { width: span, height: span });
    const { a, b, c, d, e, f } = cellToPicture(lattice, cell).inverse();
    context.translate(span / 2, span / 2);
    context.transform(a, b, c, d, e, f);
    context.drawImage(picture, 0, 0);
  }, [picture, lattice, cell, span]);
  return (
    <canvas
      ref={canvas}
      class="crop"
      role="img"
      aria-label={`${spokenName(cell)} in the picture`}
    />
  );
}
