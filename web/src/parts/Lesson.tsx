import { ChevronLeft, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lesson as Hint, Slide } from "../engine/protocol.ts";
import type { Cursor } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import { focusBoard } from "./keys.ts";
import "../style/lesson.css";

interface Props {
  game: Game;
  cursor: Cursor;
  lesson: Hint & { index: number };
}

/** A hint, told a little at a time: a nudge, any eliminations, and then any digit. */
export function Lesson({ game, cursor, lesson: { grid, slides, action, index } }: Props) {
  const { title, text } = slides[index] as Slide;
  const isLast = index === slides.length - 1;
  const onward = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => onward.current?.focus({ preventScroll: true }), [isLast]);

  const close = () => {
    game.lesson.value = null;
    focusBoard();
  };
  const apply = () => {
    game.focus.value = grid;
    game.play(action);
    if ("cell" in action) cursor.cell.value = action.cell;
    // By then that cell is the one that takes the focus.
    requestAnimationFrame(focusBoard);
  };

  return (
    <section class="lesson" aria-label="Hint">
      <div class="lesson-steps">
        <button type="button" class="icon" aria-label="Close the hint" onClick={close}>
          <X />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Previous step"
          aria-disabled={index === 0}
          onClick={() => game.turnLesson(-1)}
        >
          <ChevronLeft />
        </button>
        <span class="quiet">
          {index + 1} of {slides.length}
        </span>
        <button
          key={isLast}
          ref={onward}
          type="button"
          class={isLast ? "primary" : "primary is-next"}
          aria-describedby="lesson-words"
          onClick={isLast ? apply : () => game.turnLesson(1)}
        >
          {isLast ? "Apply" : index === 0 ? "Explain" : "Next"}
        </button>
      </div>
      <div id="lesson-words" aria-live="polite" aria-atomic="true">
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
    </section>
  );
}
