import { Eraser } from "lucide-preact";
import type { Doubt, GridView } from "../engine/protocol.ts";
import { spell, spokenName } from "../game/cells.ts";
import { withContent } from "../game/edits.ts";
import { cageOf } from "../game/layout.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Crop, WITH_NEIGHBOURS } from "./Crop.tsx";

const QUESTIONS = {
  given: "what is printed?",
  entry: "what did you write?",
  cages: "is its cage right?",
  regions: "is its region right?",
};

/** A card for each thing that was hard to read, or that the rules overruled. */
export function Doubts(props: CorrectProps) {
  const { doubts } = props.game.view.value;
  if (doubts.length === 0) return null;
  return (
    <ul class="doubts" aria-label="Cells to check">
      {doubts.map((doubt) => (
        <Card key={`${doubt.grid} ${doubt.cell} ${doubt.about}`} doubt={doubt} {...props} />
      ))}
    </ul>
  );
}

function Card({ doubt, game, cursor, sources, holdFocus }: CorrectProps & { doubt: Doubt }) {
  const { grid, cell, about, rivals } = doubt;
  const { grids } = game.view.value;
  const { layout, symbols } = (grids[grid] as GridView).annotations;
  const source = sources[grid];
  const isCaged =
    cageOf(layout, cell) || (layout.cages.length > 0 && !layout.rules.includes("jigsaw"));
  const part = isCaged ? "cages" : "regions";
  const question = QUESTIONS[about === "layout" ? part : about];
  const where = grids.length > 1 ? ` of grid ${grid + 1}` : "";

  const goThere = () => {
    holdFocus();
    game.focus.value = grid;
    cursor.cell.value = cell;
  };
  const redraw = () => {
    goThere();
    cursor.workOn(part);
    cursor.tap(layout, cell);
  };

  return (
    <li>
      {source && (
        <Crop source={source} cell={cell} span={about === "layout" ? WITH_NEIGHBOURS : undefined} />
      )}
      <fieldset aria-label={`${spokenName(cell)}${where}: ${question}`}>
        <p>
          <strong>{cell}</strong>
          {where}: {question}
        </p>
        <div class="rivals">
          {about === "layout" ? (
            <button type="button" class="is-worded" onClick={redraw}>
              Check it
            </button>
          ) : (
            rivals.map((digit) => (
              <button
                key={digit ?? 0}
                type="button"
                aria-label={digit ? undefined : "Nothing"}
                onClick={() => {
                  goThere();
                  game.edit((edits) => withContent(edits, cell, about, digit));
                }}
              >
                {digit ? spell(symbols, digit) : <Eraser size={20} />}
              </button>
            ))
          )}
        </div>
      </fieldset>
    </li>
  );
}
