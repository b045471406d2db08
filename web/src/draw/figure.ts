/** Places on a board. A cell's side is 1. */

import type { Layout, Point, Segment } from "../engine/protocol.ts";

/** A cell's side in the units that it is drawn in. Browsers round fonts of under a pixel. */
export const SIDE = 100;
/** The edge of a cell, which in a killer puzzle is left to the cages' lines. */
const CAGE_MARGIN = 0.1;
/** The top of a cell, which in a killer puzzle is left to the sums. */
const SUM_HEIGHT = 0.26;

/** As SVG, with `SIDE` to a cell. */
export function pathOf(segments: Segment[]): string {
  return segments.map((ends) => `M${ends.flat().map((at) => Math.round(at * SIDE))}`).join("");
}

/** The middle of the place that a pencil mark has in its cell, of `count` places, from 1. */
export function markCentre({ cages }: Layout, place: number, count: number): Point {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const [left, top, bottom] = cages.length > 0 ? [CAGE_MARGIN, SUM_HEIGHT, CAGE_MARGIN] : [0, 0, 0];
  return [
    left + ((1 - 2 * left) * (((place - 1) % columns) + 0.5)) / columns,
    top + ((1 - top - bottom) * (Math.floor((place - 1) / columns) + 0.5)) / rows,
  ];
}
