/** The form in which a puzzle is stored, and the earlier form that is still read. */

import * as v from "valibot";
import type { Puzzle, PuzzleGrid } from "../engine/protocol.ts";
import { cellsOf } from "../game/cells.ts";
import type { Notes } from "../game/edits.ts";

export interface Saved {
  version: 3;
  id: string;
  time: number;
  /** What kind of puzzle it is, unless it is classic. */
  name: string | null;
  puzzle: Puzzle;
  /** The cages or jigsaw pieces as an SVG path, since the list is drawn before the engine loads. */
  outline: string;
  /** By grid. */
  notes: Notes[];
  finished: boolean;
}

const GRID = v.pipe(v.string(), v.regex(/^[1-9A-G.]+$/));
const CELLS = v.array(v.string());
const NOTES = v.record(v.string(), v.array(v.number()));
const HEAD = {
  id: v.string(),
  time: v.pipe(
    v.number(),
    v.check((time) => !Number.isNaN(new Date(time).getTime())),
  ),
  name: v.nullable(v.string()),
  notes: v.array(NOTES),
  finished: v.boolean(),
};

/** The page passes the rest of a layout's fields back to the engine unread. */
const LAYOUT = v.looseObject({
  size: v.picklist([4, 6, 8, 9, 12, 16]),
  symbols: v.string(),
  rules: v.array(v.picklist(["diagonal", "windoku", "jigsaw", "killer", "samurai"])),
  regions: v.string(),
  cages: v.array(v.object({ sum: v.number(), cells: CELLS })),
});

const READ = {
  layout: LAYOUT,
  givens: GRID,
  entries: GRID,
  doubtful: CELLS,
  doubtful_layout: CELLS,
};

const VERSION_3 = v.object({
  ...HEAD,
  version: v.literal(3),
  puzzle: v.object({
    grids: v.array(v.object({ ...READ, marks: NOTES, doubtful_marks: CELLS })),
    trust: v.picklist(["vouched", "unconfirmed", "uncertain"]),
    unchecked_rules: v.array(v.string()),
  }),
  outline: v.string(),
});

/** Each grid says for itself whether it is vouched for. */
const VERSION_2 = v.pipe(
  v.object({
    ...HEAD,
    version: v.literal(2),
    puzzle: v.array(v.object({ ...READ, vouched: v.boolean(), has_unknown_rules: v.boolean() })),
  }),
  v.transform(({ puzzle, ...head }): Saved => {
    const grids = puzzle.map(({ vouched, has_unknown_rules, ...read }) => ({
      ...read,
      marks: {},
      doubtful_marks: [],
    }));
    const trust = puzzle.every(({ vouched }) => vouched) ? "vouched" : "unconfirmed";
    const rules = puzzle.some((grid) => grid.has_unknown_rules) ? ["unknown marks"] : [];
    return { ...head, version: 3, puzzle: { grids, trust, unchecked_rules: rules }, outline: "" };
  }),
);

function fits({ layout, givens, entries, ...grid }: PuzzleGrid): boolean {
  const cells = cellsOf(layout.size);
  const named = [grid.doubtful, grid.doubtful_layout, ...layout.cages.map((cage) => cage.cells)];
  return (
    [givens, entries, layout.regions].every(({ length }) => length === cells.length) &&
    named.flat().every((cell) => cells.includes(cell))
  );
}

export const SAVED: v.GenericSchema<unknown, Saved> = v.pipe(
  v.union([VERSION_3, VERSION_2]) as v.GenericSchema<unknown, Saved>,
  v.check(({ puzzle: { grids } }) => [1, 5].includes(grids.length) && grids.every(fits)),
);
