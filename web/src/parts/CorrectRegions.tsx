import { Grid2x2, X } from "lucide-preact";
import { tell } from "../app/messages.ts";
import { regionOf, reshaped } from "../game/layout.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Crop, WITH_NEIGHBOURS } from "./Crop.tsx";
import { Tool, UndoRedo } from "./Keypad.tsx";

export function CorrectRegions({ game, cursor, sources: [source], holdFocus }: CorrectProps) {
  const { layout } = game.annotations.value;
  const draft = cursor.draft.value;

  const leave = () => {
    holdFocus();
    cursor.draft.value = null;
  };
  const state = (regions: string | undefined) => {
    if (!regions) return tell("That would leave too few regions. Set a neighbouring one first.");
    game.correctLayout(() => ({ regions }));
  };

  if (!draft) {
    return (
      <>
        <p class="guide">
          Tap a region to redraw it. Setting one vouches for them all, so compare each with the
          page.
        </p>
        <div class="tools">
          {game.view.value.boxes.map(({ name, regions }) => (
            <Tool
              key={name}
              icon={Grid2x2}
              label={`Boxes ${name}`}
              onClick={() => state(regions)}
            />
          ))}
          <UndoRedo game={game} />
        </div>
      </>
    );
  }
  const regions = reshaped(layout, regionOf(layout, draft.origin), draft.cells);
  const set = () => {
    if (regions) leave();
    state(regions);
  };
  return (
    <>
      <p class="guide" role="status">
        Tap cells to add or drop them. It has {draft.cells.length}, and needs {layout.size}.
      </p>
      <div class="tools">
        {source && (
          <Crop source={source} cell={cursor.cell.value ?? draft.origin} span={WITH_NEIGHBOURS} />
        )}
        <Tool icon={X} label="Cancel" onClick={leave} />
        <button type="button" class="primary" onClick={set}>
          Set the region
        </button>
      </div>
    </>
  );
}
