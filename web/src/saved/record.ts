/** The forms in which games are stored, and how to check those that come from outside. */

import * as v from "valibot";
import type { Corrections, Found, Puzzle, PuzzleGrid, Reveal } from "../engine/protocol.ts";
import { cellsOf } from "../game/cells.ts";

/** A picture or a text, with its puzzles as they arrived. It never changes. */
export interface Source {
  id: string;
  /** The same whenever the same picture or puzzle arrives. */
  key: string;
  /** Those of a text have no grids in a picture, and no snapshot. */
  puzzles: Found[];
  /** The JPEG may be smaller than the picture that was read, whose size this is. */
  picture: { jpeg: ArrayBuffer; width: number; height: number } | null;
}

/** All that the list of games shows, since it is drawn before the engine loads. */
export interface Summary {
  source: string;
  /** Among its source's puzzles. */
  place: number;
  /** Changes whenever the history does. */
  revision: string;
  time: number;
  reveal: Reveal;
  /** What kind of puzzle it is, unless it is classic. */
  name: string | null;
  /** As it now stands. */
  puzzle: Puzzle;
  /** The cages or jigsaw pieces, as an SVG path. */
  outline: string;
  finished: boolean;
}

/** The corrections to each grid: at the start, and after each move. */
export type History = Corrections[][];

export interface SavedGame {
  source: Source;
  summary: Summary;
  history: History;
}

const NO_CORRECTIONS: Corrections = { set: {}, enter: {}, confirm: false };

export function newHistory({ grids }: Puzzle): History {
  return [grids.map(() => NO_CORRECTIONS)];
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

const GRID = v.pipe(v.string(), v.regex(/^[1-9A-G.]+$/));
const CELLS = v.array(v.string());
const DIGITS = v.record(v.string(), v.nullable(v.number()));
export const MARKS = v.record(v.string(), v.array(v.number()));
export const TIME = v.pipe(
  v.number(),
  v.check((time) => !Number.isNaN(new Date(time).getTime())),
);

export const GRID_FIELDS = {
  // The page passes the rest of a layout's fields back to the engine unread.
  layout: v.looseObject({
    size: v.picklist([4, 6, 8, 9, 12, 16]),
    symbols: v.string(),
    rules: v.array(v.picklist(["diagonal", "windoku", "jigsaw", "killer", "samurai"])),
    regions: v.string(),
    cages: v.array(v.object({ sum: v.number(), cells: CELLS })),
  }),
  givens: GRID,
  entries: GRID,
  doubtful: CELLS,
  doubtful_layout: CELLS,
};

function fits({ layout, givens, entries, marks, ...grid }: PuzzleGrid): boolean {
  const cells = cellsOf(layout.size);
  const caged = layout.cages.flatMap((cage) => cage.cells);
  const named = [grid.doubtful, grid.doubtful_layout, Object.keys(marks), caged];
  return (
    [givens, entries, layout.regions].every(({ length }) => length === cells.length) &&
    named.flat().every((cell) => cells.includes(cell))
  );
}

const PUZZLE: v.GenericSchema<unknown, Puzzle> = v.pipe(
  v.object({
    grids: v.array(v.object({ ...GRID_FIELDS, marks: MARKS, doubtful_marks: CELLS })),
    trust: v.picklist(["vouched", "unconfirmed", "uncertain"]),
    unchecked_rules: v.array(v.string()),
  }) as v.GenericSchema<unknown, Puzzle>,
  v.check(({ grids }) => [1, 5].includes(grids.length) && grids.every(fits)),
);

const PLACED = v.object({
  lattice: v.array(v.array(v.tuple([v.number(), v.number()]))),
  inked: v.array(v.boolean()),
});
const CORRECTIONS = v.looseObject({ set: DIGITS, enter: DIGITS, confirm: v.boolean() });

export const SAVED_GAME: v.GenericSchema<unknown, SavedGame> = v.pipe(
  v.object({
    source: v.object({
      id: v.string(),
      key: v.string(),
      puzzles: v.array(v.object({ grids: v.array(PLACED), puzzle: PUZZLE, snapshot: v.string() })),
      picture: v.nullable(
        v.object({ jpeg: v.instance(ArrayBuffer), width: v.number(), height: v.number() }),
      ),
    }),
    summary: v.object({
      source: v.string(),
      place: v.number(),
      revision: v.string(),
      time: TIME,
      reveal: v.picklist(["solution", "hint", "mistakes", "none"]),
      name: v.nullable(v.string()),
      puzzle: PUZZLE,
      outline: v.string(),
      finished: v.boolean(),
    }),
    history: v.pipe(v.array(v.array(CORRECTIONS)), v.nonEmpty()),
  }),
  v.check(({ source, summary }) => summary.source === source.id && summary.place in source.puzzles),
);
