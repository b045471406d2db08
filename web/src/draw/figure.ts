/** A layout as lines, for the board and the overlay alike. A cell's side is 1. */

import type { Cell, Layout, Point } from "../engine/protocol.ts";
import { cellsOf, type Place, placeOf } from "../game/cells.ts";
import { cellsOfRegion, isInWindow, SIDES } from "../game/layout.ts";

/** No longer than about a cell, so that it can follow a bent page. */
export type Segment = [Point, Point];

export interface Figure {
  regions: Segment[];
  cages: Segment[];
  diagonals: Segment[];
  windows: Segment[];
}

/** A cell's side in the units that it is drawn in. Browsers round fonts of under a pixel. */
export const SIDE = 100;
/** How far inside its cells a cage's line runs. */
const CAGE_INSET = 0.09;
/** The top of a cell, which in a killer puzzle is left to the sums. */
const SUM_HEIGHT = 0.26;

export function figureOf(layout: Layout): Figure {
  const { size, regions, cages, rules } = layout;
  const windows = cellsOf(size).filter((cell) => isInWindow(layout, cell));
  const steps = rules.includes("diagonal") ? [...Array(size).keys()] : [];
  const diagonal = (x: (y: number) => number) =>
    steps.map(
      (y): Segment => [
        [x(y), y],
        [x(y + 1), y + 1],
      ],
    );
  return {
    regions: [...new Set(regions)].flatMap((region) => border(cellsOfRegion(layout, region), 0)),
    cages: cages.flatMap(({ cells }) => border(cells, CAGE_INSET)),
    diagonals: [...diagonal((y) => y), ...diagonal((y) => size - y)],
    windows: border(windows, 0),
  };
}

/** The line around some cells, at a distance inside them. */
export function border(cells: Cell[], inset: number): Segment[] {
  const places = cells.map(placeOf);
  const held = new Set(places.map(String));
  return places.flatMap(([row, column]) => {
    const has = ([down, right]: Place) => held.has(String([row + down, column + right]));
    return SIDES.filter((side) => !has(side)).map(([down, right]) => {
      // The line stops short of an outer corner, and runs on past an inner one.
      const end = (along: Place): Point => {
        const beyond: Place = [down + along[0], right + along[1]];
        const reach = 0.5 + (has(along) ? (has(beyond) ? inset : 0) : -inset);
        return [
          column + 0.5 + right * (0.5 - inset) + along[1] * reach,
          row + 0.5 + down * (0.5 - inset) + along[0] * reach,
        ];
      };
      return [end([-Math.abs(right), -Math.abs(down)]), end([Math.abs(right), Math.abs(down)])];
    });
  }) as Segment[];
}

/** As SVG, with `SIDE` to a cell. */
export function pathOf(segments: Segment[]): string {
  return segments.map((ends) => `M${ends.flat().map((at) => Math.round(at * SIDE))}`).join("");
}

/** The middle of the place that a pencil mark has in its cell, of `count` places, from 1. */
export function markCentre({ cages }: Layout, place: number, count: number): Point {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const [left, top, bottom] = cages.length > 0 ? [CAGE_INSET, SUM_HEIGHT, CAGE_INSET] : [0, 0, 0];
  return [
    left + ((1 - 2 * left) * (((place - 1) % columns) + 0.5)) / columns,
    top + ((1 - top - bottom) * (Math.floor((place - 1) / columns) + 0.5)) / rows,
  ];
}
