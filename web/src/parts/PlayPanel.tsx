import { useSignal } from "@preact/signals";
import { CheckCheck, Eraser, EyeOff, Lightbulb, Pencil } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import type { Digit } from "../engine/protocol.ts";
import { annotationOf } from "../game/cells.ts";
import type { Cursor } from "../game/cursor.ts";
import { played, withNoteToggled } from "../game/edits.ts";
import type { Game } from "../game/game.ts";
import { chooseReveal, reveal } from "../saved/reveal.ts";
import { Keypad, Tool, Undo } from "./Keypad.tsx";
import { useKeys } from "./keys.ts";
import { Lesson } from "./Lesson.tsx";

export function PlayPanel({ game, cursor }: { game: Game; cursor: Cursor }) {
  const panel = useRef<HTMLDivElement>(null);
  const isPencil = useSignal(false);
  const { is_solved: isSolved, is_finished: isFinished } = game.view.value;
  const isOpen = isSolved && !isFinished;
  const annotations = game.annotations.value;
  const target = annotationOf(annotations, cursor.cell.value);
  const marks = game.edits.value[game.focus.value]?.notes[target?.cell ?? ""] ?? [];

  const write = (digit: Digit | null, isShifted = false) => {
    if (!target) return tell("Choose a cell first.");
    if (target.given) return tell("That digit is printed. To change it, go to Correct.");
    if (digit !== null && isPencil.value !== isShifted) {
      if (target.entry) return tell("Erase the digit to make room for pencil marks.");
      game.edit((edits) => withNoteToggled(edits, target.cell, digit));
    } else {
      game.edit((edits) => played(edits, target.cell, digit));
    }
  };
  useKeys(game, write);

  const check = async () => {
    await game.check();
    tell(game.view.peek().progress.join(" ") || "There is nothing to check yet.");
  };

  // What was pressed is about to go, and the focus would go with it.
  const holdFocus = () => panel.current?.focus({ preventScroll: true });
  const hideSolution = () => {
    holdFocus();
    chooseReveal("none");
  };

  return (
    <div ref={panel} class="panel" tabIndex={-1}>
      {game.lesson.value ? (
        <Lesson game={game} {...game.lesson.value} onLeave={holdFocus} />
      ) : isOpen && reveal.value === "solution" ? (
        <button type="button" class="secondary" onClick={hideSolution}>
          <EyeOff />
          Hide the solution and play
        </button>
      ) : (
        <>
          <Keypad
            symbols={annotations.symbols}
            marks={isPencil.value ? marks : undefined}
            onDigit={write}
          />
          <div class="tools">
            <Undo game={game} />
            <Tool icon={Eraser} label="Erase" onClick={() => write(null)} />
            <Tool
              icon={Pencil}
              label="Pencil"
              isPressed={isPencil.value}
              onClick={() => (isPencil.value = !isPencil.value)}
            />
            <Tool icon={CheckCheck} label="Check" isOff={!isOpen} onClick={check} />
            <Tool
              icon={Lightbulb}
              label="Hint"
              isOff={!isOpen}
              onClick={() => void game.askForHint()}
            />
          </div>
        </>
      )}
    </div>
  );
}
