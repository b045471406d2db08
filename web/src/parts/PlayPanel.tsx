import { type Signal, useSignal } from "@preact/signals";
import { CheckCheck, Eraser, EyeOff, Lightbulb, Pencil, Undo2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import type { Digit } from "../engine/protocol.ts";
import { played, withNoteToggled } from "../game/edits.ts";
import type { Game } from "../game/game.ts";
import { chooseReveal, reveal } from "../saved/reveal.ts";
import { Keypad, Tool } from "./Keypad.tsx";
import { useKeys } from "./keys.ts";
import { Lesson } from "./Lesson.tsx";

export function PlayPanel({ game, selected }: { game: Game; selected: Signal<number | null> }) {
  const panel = useRef<HTMLDivElement>(null);
  const isPencil = useSignal(false);
  const { annotations, is_finished: isFinished } = game.view.value;
  const isOpen = annotations.is_solved && !isFinished;

  const write = (digit: Digit | null, isShifted = false) => {
    const target = selected.value === null ? undefined : annotations.cells[selected.value];
    if (!target) return tell("Choose a cell first.");
    if (target.given) return tell("That digit is printed. To change it, go to Correct.");
    if (digit !== null && isPencil.value !== isShifted) {
      if (target.entry) return tell("Erase the digit to make room for pencil marks.");
      game.edit((edits) => withNoteToggled(edits, target.cell, digit));
    } else {
      game.edit((edits) => played(edits, target.cell, digit));
    }
  };
  useKeys({ onDigit: write, onUndo: () => game.undo() });

  const check = async () => {
    await game.check();
    tell(game.view.peek().progress ?? "There is nothing to check yet.");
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
          <Keypad isPencil={isPencil.value} onDigit={write} />
          <div class="tools">
            <Tool
              icon={Undo2}
              label="Undo"
              isOff={!game.canUndo.value}
              onClick={() => game.undo()}
            />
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
