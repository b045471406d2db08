import { Eraser, X } from "lucide-preact";
import type { Cage, Cell } from "../engine/protocol.ts";
import { cellsOf, indexOf } from "../game/cells.ts";
import { cageOf } from "../game/layout.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Crop } from "./Crop.tsx";
import { Tool, UndoRedo } from "./Keypad.tsx";

/** As a sum, it leaves the cells in no cage. */
const NO_CAGE = 0;

export function CorrectCages({ game, cursor, sources: [source], holdFocus }: CorrectProps) {
  const { layout, size } = game.annotations.value;
  const draft = cursor.draft.value;
  /** Each takes its cells from any other. */
  const add = (...cages: Cage[]) =>
    game.correctLayout((before) => ({ cages: [...(before.cages ?? []), ...cages] }));

  if (!draft) {
    const removeAll = () => add({ sum: NO_CAGE, cells: cellsOf(size) });
    return (
      <>
        <p class="guide">Tap a cage to change its cells or its sum, or a free cell to start one.</p>
        <div class="tools">
          <Tool
            icon={Eraser}
            label="Remove all cages"
            isOff={layout.cages.length === 0}
            onClick={removeAll}
          />
          <UndoRedo game={game} />
        </div>
      </>
    );
  }

  const before = cageOf(layout, draft.origin);
  const first = draft.cells.toSorted((a, b) => indexOf(a, size) - indexOf(b, size))[0] as Cell;
  const leave = () => {
    holdFocus();
    cursor.draft.value = null;
  };
  const state = (sum: number) => {
    leave();
    // The cells that it gives up must not keep its old sum.
    add({ sum: NO_CAGE, cells: before?.cells ?? [] }, { sum, cells: draft.cells });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    state(Number(new FormData(event.currentTarget as HTMLFormElement).get("sum")));
  };
  return (
    <>
      <p class="guide" role="status">
        Tap cells to add or drop them. It has {draft.cells.length}.
      </p>
      <form key={draft.origin} class="tools" onSubmit={submit}>
        {source && <Crop source={source} cell={first} />}
        <label class="sum">
          Sum
          <input
            name="sum"
            type="number"
            inputMode="numeric"
            required
            min={1}
            max={(size * (size + 1)) / 2}
            defaultValue={before?.sum}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        <Tool icon={Eraser} label="No cage" onClick={() => state(NO_CAGE)} />
        <Tool icon={X} label="Cancel" onClick={leave} />
        <button type="submit" class="primary">
          Set
        </button>
      </form>
    </>
  );
}
