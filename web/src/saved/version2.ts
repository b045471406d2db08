/** The first release kept each game in local storage, as "version 2". */

import * as v from "valibot";
import { mergeGame } from "./games.ts";
import { GRID_FIELDS, MARKS, newHistory, SAVED_GAME, TIME } from "./record.ts";
import { keys, load, remove } from "./storage.ts";

const VERSION_2 = v.pipe(
  v.object({
    version: v.literal(2),
    id: v.string(),
    time: TIME,
    name: v.nullable(v.string()),
    puzzle: v.array(
      v.object({ ...GRID_FIELDS, vouched: v.boolean(), has_unknown_rules: v.boolean() }),
    ),
    notes: v.array(MARKS),
    finished: v.boolean(),
  }),
  v.transform(({ id, time, name, puzzle: grids, notes, finished }): unknown => {
    const puzzle = {
      grids: grids.map((grid, index) => ({
        ...grid,
        marks: notes[index] ?? {},
        doubtful_marks: [],
      })),
      trust: grids.every(({ vouched }) => vouched)
        ? ("vouched" as const)
        : ("unconfirmed" as const),
      unchecked_rules: grids.some((grid) => grid.has_unknown_rules) ? ["unknown marks"] : [],
    };
    // A tab of that release may still be open, and save the same game again.
    const source = `${id}@${time}`;
    const summary = { source, place: 0, revision: "", time, reveal: "solution", name, finished };
    return {
      source: {
        id: source,
        key: source,
        puzzles: [{ grids: [], puzzle, snapshot: "" }],
        picture: null,
      },
      summary: { ...summary, puzzle, outline: "" },
      history: newHistory(puzzle),
    };
  }),
  SAVED_GAME,
);

/** Moves those games into the database. A record that is damaged, or fails to move, stays. */
export async function migrate(): Promise<void> {
  for (const key of keys().filter((key) => key.startsWith("puzzle."))) {
    const game = load(key, VERSION_2);
    if (game) await mergeGame(game).then(() => remove(key), console.error);
  }
}
