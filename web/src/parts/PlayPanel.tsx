import { useSignal } from "@preact/signals";
import { CheckCheck, Eraser, EyeOff, Grip, Lightbulb, Pencil } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import type { Digit } from "../engine/protocol.ts";
import { annotationOf } from "../game/cells.ts";
import type { Cursor } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import { Keypad, Tool, UndoRedo } from "./Keypad.tsx";
import { useDigitKeys, useHintKeys } from "./keys.ts";
import { Lesson } from "./Lesson.tsx";

export function PlayPanel({ game, cursor }: { game: Game; cursor: Cursor }) {
  const panel = useRef<HTMLDivElement>(null);
  const isPencil = useSignal(false);
  const isOpen = game.isOpen.value;
  const annotations = game.annotations.value;
  const target = annotationOf(annotations, cursor.cell.value);
  const marks = game.view.value.puzzle.grids[game.focus.value]?.marks[target?.cell ?? ""] ?? [];

  const write = (digit: Digit | null, isMark = isPencil.value, replacesLast = false) => {
    // Keys can come faster than the screen is drawn.
    const target = annotationOf(game.annotations.peek(), cursor.cell.peek());
    if (!target) return tell("Choose a cell first.");
    const { cell, given, entry } = target;
    if (given) return tell("That digit is printed. To change it, go to Correct.");
    if (digit === null || !isMark) return game.play({ kind: "write", cell, digit }, replacesLast);
    if (entry) tell("Erase the digit to make room for pencil marks.");
    game.play({ kind: "toggle_mark", cell, digit }, replacesLast);
  };
  useDigitKeys(game, isPencil.value, write);
  useHintKeys(game);

  const hideSolution = () => {
    // The button is about to go, and the focus would go with it.
    panel.current?.focus({ preventScroll: true });
    game.show("none");
  };

  return (
    <div ref={panel} class="panel" tabIndex={-1}>
      {game.lesson.value ? (
        <Lesson game={game} cursor={cursor} lesson={game.lesson.value} />
      ) : isOpen && game.reveal.value === "solution" ? (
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
            <UndoRedo game={game} />
            <Tool icon={Eraser} label="Erase" onClick={() => write(null)} />
            <Tool
              icon={Pencil}
              label="Pencil"
              isPressed={isPencil.value}
              onClick={() => (isPencil.value = !isPencil.value)}
            />
            <Tool
              icon={Grip}
              label="Fill in marks"
              onClick={() => game.play({ kind: "fill_marks" })}
            />
            <Tool
              icon={CheckCheck}
              label="Check"
              isOff={!isOpen}
              onClick={() => void game.check()}
            />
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
