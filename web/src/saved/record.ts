/** The form in which a puzzle is stored, and the earlier form that is still read. */

import * as v from "valibot";
import type { Kept } from "../engine/protocol.ts";
import { cellsOf } from "../game/cells.ts";
import type { Notes } from "../game/edits.ts";
import { boxings } from "../game/layout.ts";

export interface Saved {
  version: 2;
  id: string;
  time: number;
  /** What kind of puzzle it is, unless it is classic. */
  name: string | null;
  puzzle: Kept[];
  /** By grid. */
  notes: Notes[];
  finished: boolean;
}

const GRID = v.pipe(v.string(), v.regex(/^[1-9A-G.]+$/));
const CELLS = v.array(v.string());
const NOTES = v.record(v.string(), v.array(v.number()));
const DIGITS = { givens: GRID, entries: GRID, doubtful: CELLS, vouched: v.boolean() };
const HEAD = {
  id: v.string(),
  time: v.pipe(
    v.number(),
    v.check((time) => !Number.isNaN(new Date(time).getTime())),
  ),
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

const VERSION_2 = v.object({
  ...HEAD,
  version: v.literal(2),
  name: v.nullable(v.string()),
  puzzle: v.array(
    v.object({ ...DIGITS, layout: LAYOUT, doubtful_layout: CELLS, has_unknown_rules: v.boolean() }),
  ),
  notes: v.array(NOTES),
});

/** One classic grid. */
const VERSION_1 = v.pipe(
  v.object({ ...HEAD, version: v.literal(1), puzzle: v.object(DIGITS), notes: NOTES }),
  v.transform(({ puzzle, notes, ...head }): Saved => {
    const regions = boxings(9)[0]?.regions ?? "";
    const layout = { size: 9, symbols: "123456789", rules: [], regions, cages: [] };
    const grid = { ...puzzle, layout, doubtful_layout: [], has_unknown_rules: false };
    return { ...head, version: 2, name: null, puzzle: [grid], notes: [notes] };
  }),
);

function fits({ layout, givens, entries, ...grid }: Kept): boolean {
  const cells = cellsOf(layout.size);
  const named = [grid.doubtful, grid.doubtful_layout, ...layout.cages.map((cage) => cage.cells)];
  return (
    [givens, entries, layout.regions].every(({ length }) => length === cells.length) &&
    named.flat().every((cell) => cells.includes(cell))
  );
}

export const SAVED: v.GenericSchema<unknown, Saved> = v.pipe(
  v.union([VERSION_2, VERSION_1]) as v.GenericSchema<unknown, Saved>,
  v.check(({ puzzle }) => [1, 5].includes(puzzle.length) && puzzle.every(fits)),
);
