import { useEffect, useRef } from "preact/hooks";
import { fitted } from "../draw/canvas.ts";
import { cellToPicture } from "../draw/lattice.ts";
import type { Cell, Lattice } from "../engine/protocol.ts";
import { indexOf, spokenName } from "../game/cells.ts";

/** In cells. The margin shows strokes that stray over the lines. */
const SIDE = 1.25;

export interface Source {
  picture: ImageBitmap;
  lattice: Lattice;
}

/** One cell of the picture, upright and enlarged. */
export function Crop({ source: { picture, lattice }, cell }: { source: Source; cell: Cell }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = fitted(canvas.current as HTMLCanvasElement, { width: SIDE, height: SIDE });
    const { a, b, c, d, e, f } = cellToPicture(lattice, indexOf(cell)).inverse();
    context.translate(SIDE / 2, SIDE / 2);
    context.transform(a, b, c, d, e, f);
    context.drawImage(picture, 0, 0);
  }, [picture, lattice, cell]);
  return (
    <canvas
      ref={canvas}
      class="crop"
      role="img"
      aria-label={`${spokenName(cell)} in the picture`}
    />
  );
}
