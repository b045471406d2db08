/** Questions about a layout, and the changes that a user makes to its regions. */

import type { Cage, Cell, Layout } from "../engine/protocol.ts";
import { cellAt, cellsOf, indexOf, type Place, placeOf } from "./cells.ts";

/** From a cell to those above, right of, below and left of it. */
const SIDES: Place[] = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export function cageOf({ cages }: Layout, cell: Cell): Cage | undefined {
  return cages.find(({ cells }) => cells.includes(cell));
}

/** The letter of a cell's region. */
export function regionOf({ regions, size }: Layout, cell: Cell): string {
  return regions.charAt(indexOf(cell, size));
}

export function cellsOfRegion(layout: Layout, region: string): Cell[] {
  return cellsOf(layout.size).filter((cell) => regionOf(layout, cell) === region);
}

/**
 * The regions once one of them is made of `cells`. What it gives up takes the place of a region
 * that it swallows, or else joins its smallest neighbour. Undefined if too few regions are left.
 */
export function reshaped(layout: Layout, region: string, cells: Cell[]): string | undefined {
  const { size } = layout;
  const letters = new Map(cellsOf(size).map((cell) => [cell, regionOf(layout, cell)]));
  for (const cell of cells) letters.set(cell, region);
  const count = (letter: string) => [...letters.values()].filter((own) => own === letter).length;
  const swallowed = [...layout.regions].find((letter) => count(letter) === 0);
  const neighbours = (cell: Cell) => {
    const [row, column] = placeOf(cell);
    const beside = SIDES.map(([down, right]) => cellAt([row + down, column + right], size));
    return beside.flatMap((other) => letters.get(other ?? "") ?? []);
  };

  // A cell that has no other region beside it waits until one of its neighbours has gone.
  const leaving = cellsOfRegion(layout, region).filter((cell) => !cells.includes(cell));
  for (const _ of leaving) {
    for (const cell of leaving.filter((cell) => letters.get(cell) === region)) {
      const others = neighbours(cell).filter((letter) => letter !== region);
      letters.set(cell, swallowed ?? others.sort((a, b) => count(a) - count(b))[0] ?? region);
    }
  }
  return new Set(letters.values()).size === size ? [...letters.values()].join("") : undefined;
}
