import { ChevronRight, Eraser } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Digit, Doubt, Move, Role } from "../engine/protocol.ts";
import { annotationOf, indexOf, spell, spokenName } from "../game/cells.ts";
import type { Game } from "../game/game.ts";
import { cageOf } from "../game/layout.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Crop, WITH_NEIGHBOURS } from "./Crop.tsx";
import { Tool } from "./Keypad.tsx";

const QUESTIONS = {
  given: "what is printed?",
  entry: "what did you write?",
  cages: "is its cage right?",
  regions: "is its region right?",
};
/** The keypad has the rest. */
const MAX_RIVALS = 4;

export function doubtAt(game: Game, cell: Cell | null): Doubt | undefined {
  return game.view.value.doubts.find((it) => it.grid === game.focus.value && it.cell === cell);
}

export function answer(cell: Cell, role: Role, digit: Digit | null): Move {
  return { kind: "correct", cell, given: null, entry: null, [role]: digit };
}

/**
 * The selected cell as the picture shows it, and what is in doubt there. An answer leaves the
 * question in place, so that a second tap cannot answer the next one.
 */
export function Question({ game, cursor, sources, holdFocus }: CorrectProps) {
  const { doubts, grids } = game.view.value;
  const [grid, cell, annotations] = [game.focus.value, cursor.cell.value, game.annotations.value];
  const { layout, symbols, size } = annotations;

  const open = doubtAt(game, cell);
  const last = useRef<Doubt | undefined>(undefined);
  const asked =
    open ?? (last.current?.grid === grid && last.current.cell === cell ? last.current : undefined);
  last.current = asked;

  const order = (grid: number, cell: Cell) => grid * size * size + indexOf(cell, size);
  const others = doubts
    .filter((it) => it.grid !== grid || it.cell !== cell)
    .sort((a, b) => order(a.grid, a.cell) - order(b.grid, b.cell));
  const next =
    others.find((it) => !cell || order(it.grid, it.cell) > order(grid, cell)) ?? others[0];
  const goOn = () => {
    if (!next) return;
    cursor.workOn("digits");
    [game.focus.value, cursor.cell.value] = [next.grid, next.cell];
  };
  useLayoutEffect(() => {
    if (!cell) goOn();
  }, []);

  const isCaged =
    cell && (cageOf(layout, cell) || (layout.cages.length > 0 && !layout.rules.includes("jigsaw")));
  const part = isCaged ? "cages" : "regions";
  const redraw = (cell: Cell) => {
    holdFocus();
    cursor.workOn(part);
    cursor.tap(layout, cell);
  };

  const { given = null, entry = null } = annotationOf(annotations, cell) ?? {};
  const content = given
    ? `printed ${spell(symbols, given)}`
    : entry
      ? `your ${spell(symbols, entry)}`
      : "empty";
  const words = asked ? QUESTIONS[asked.about === "layout" ? part : asked.about] : content;
  const where = grids.length > 1 ? ` of grid ${grid + 1}` : "";
  const source = sources[grid];

  const rival = (cell: Cell, role: Role, digit: Digit | null) => (
    <button
      key={digit ?? 0}
      type="button"
      aria-label={digit ? `It is ${spell(symbols, digit)}` : "It is empty"}
      aria-pressed={!open && digit === (given ?? entry)}
      onClick={() => game.play(answer(cell, role, digit))}
    >
      {digit ? spell(symbols, digit) : <Eraser size={20} />}
    </button>
  );
  const answers = ({ cell, about, rivals }: Doubt) =>
    about === "layout" ? (
      <button type="button" class="is-worded" onClick={() => redraw(cell)}>
        Check it
      </button>
    ) : (
      rivals.slice(0, MAX_RIVALS).map((digit) => rival(cell, about, digit))
    );

  return (
    <section class={open ? "question is-open" : "question"} aria-label="The selected cell">
      {source && cell && (
        <Crop
          source={source}
          cell={cell}
          span={asked?.about === "layout" ? WITH_NEIGHBOURS : undefined}
        />
      )}
      <fieldset aria-label={cell ? `${spokenName(cell)}${where}: ${words}` : undefined}>
        <p aria-live="polite">
          {cell ? (
            <>
              <strong>{cell}</strong>
              {where}: {words}
            </>
          ) : (
            "Tap a cell to correct it."
          )}
        </p>
        {asked && <div class="rivals">{answers(asked)}</div>}
      </fieldset>
      {(next || asked) && (
        <Tool icon={ChevronRight} label="Next doubt" isOff={!next} onClick={goOn} />
      )}
    </section>
  );
}
