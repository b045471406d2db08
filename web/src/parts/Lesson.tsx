import { ChevronLeft, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Slide } from "../engine/protocol.ts";
import { played } from "../game/edits.ts";
import type { Game } from "../game/game.ts";
import "../style/lesson.css";

interface Props {
  game: Game;
  grid: number;
  slides: Slide[];
  index: number;
  onLeave: () => void;
}

/** A hint, told a little at a time: a nudge, any eliminations, and then the digit. */
export function Lesson({ game, grid, slides, index, onLeave }: Props) {
  const { title, text, action } = slides[index] as Slide;
  const words = useRef<HTMLDivElement>(null);
  useEffect(() => words.current?.focus({ preventScroll: true }), []);

  const turnTo = (next: number) => {
    game.lesson.value = { grid, slides, index: next };
  };
  const close = () => {
    onLeave();
    game.lesson.value = null;
  };
  const advance = () => {
    if (!action) return turnTo(index + 1);
    onLeave();
    game.edit((edits) => played(edits, action.cell, action.digit));
  };
  const next = index === 0 ? "Explain" : "Next";
  const act = action?.digit ? "Write it in" : "Rub it out";

  return (
    <section class="lesson" aria-label="Hint">
      <div ref={words} tabIndex={-1} aria-live="polite" aria-atomic="true">
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <div class="lesson-steps">
        <button type="button" class="icon" aria-label="Close the hint" onClick={close}>
          <X />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Previous step"
          aria-disabled={index === 0}
          onClick={() => turnTo(Math.max(0, index - 1))}
        >
          <ChevronLeft />
        </button>
        <span class="quiet">
          {index + 1} of {slides.length}
        </span>
        <button type="button" class="primary" onClick={advance}>
          {action ? act : next}
        </button>
      </div>
    </section>
  );
}
