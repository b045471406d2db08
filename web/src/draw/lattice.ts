/** Where a grid's cells lie in a picture. */

import type { Cell, Lattice, Point } from "../engine/protocol.ts";
import { type Place, placeOf } from "../game/cells.ts";

type Quad = [Point, Point, Point, Point];

/** Clockwise from the cell's top left. */
function cellCorners(lattice: Lattice, [row, column]: Place): Quad {
  const at = (down: number, right: number) => lattice[row + down]?.[column + right] as Point;
  return [at(0, 0), at(0, 1), at(1, 1), at(1, 0)];
}

/** From a cell's own coordinates, with its centre at 0 and a side of 1, to the picture's. */
export function cellToPicture(lattice: Lattice, cell: Cell): DOMMatrix {
  const [a, b, c, d] = cellCorners(lattice, placeOf(cell));
  const mean = (axis: 0 | 1) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4;
  const across = (axis: 0 | 1) => (b[axis] - a[axis] + c[axis] - d[axis]) / 2;
  const down = (axis: 0 | 1) => (d[axis] - a[axis] + c[axis] - b[axis]) / 2;
  return new DOMMatrix([across(0), across(1), down(0), down(1), mean(0), mean(1)]);
}

/** From a point given in cells from the grid's first corner. */
export function toPicture(lattice: Lattice, [x, y]: Point): Point {
  const line = (at: number) => Math.min(Math.floor(at), lattice.length - 2);
  const [a, b, c, d] = cellCorners(lattice, [line(y), line(x)]);
  const between = (from: Point, to: Point, share: number): Point => [
    from[0] + share * (to[0] - from[0]),
    from[1] + share * (to[1] - from[1]),
  ];
  return between(between(a, b, x - line(x)), between(d, c, x - line(x)), y - line(y));
}

/** The crossings around the grid's edge, in order. */
export function outline(lattice: Lattice): Point[] {
  const column = (index: number) => lattice.map((row) => row.at(index) as Point);
  const [top = [], bottom = []] = [lattice[0], lattice.at(-1)];
  return [...top, ...column(-1), ...bottom.toReversed(), ...column(0).reverse()];
}
