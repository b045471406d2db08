/** Where a grid's cells lie in a picture. */

import type { Lattice, Point } from "../engine/protocol.ts";

type Quad = [Point, Point, Point, Point];

/** Clockwise from the cell's top left. Cells count row by row from 0. */
function cellCorners(lattice: Lattice, index: number): Quad {
  const size = lattice.length - 1;
  const [row, column] = [Math.floor(index / size), index % size];
  const at = (down: number, right: number) => lattice[row + down]?.[column + right] as Point;
  return [at(0, 0), at(0, 1), at(1, 1), at(1, 0)];
}

/** From a cell's own coordinates, with its centre at 0 and a side of 1, to the picture's. */
export function cellToPicture(lattice: Lattice, index: number): DOMMatrix {
  const [a, b, c, d] = cellCorners(lattice, index);
  const mean = (axis: 0 | 1) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4;
  const across = (axis: 0 | 1) => (b[axis] - a[axis] + c[axis] - d[axis]) / 2;
  const down = (axis: 0 | 1) => (d[axis] - a[axis] + c[axis] - b[axis]) / 2;
  return new DOMMatrix([across(0), across(1), down(0), down(1), mean(0), mean(1)]);
}

/** The crossings around the grid's edge, in order. */
export function outline(lattice: Lattice): Point[] {
  const column = (index: number) => lattice.map((row) => row.at(index) as Point);
  const [top = [], bottom = []] = [lattice[0], lattice.at(-1)];
  return [...top, ...column(-1), ...bottom.toReversed(), ...column(0).reverse()];
}
