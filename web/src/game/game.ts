import { computed, type Signal, signal } from "@preact/signals";
import { offerRetry } from "../app/messages.ts";
import { withEngine } from "../engine/client.ts";
import type { Kept, Position, Slide, View } from "../engine/protocol.ts";
import { idFor, type Saved, save } from "../saved/recent.ts";
import { reveal } from "../saved/reveal.ts";
import { type Edits, NO_CORRECTIONS, type Notes } from "./edits.ts";

/** An open puzzle: the user's edits, and what the engine makes of them. It saves itself. */
export class Game {
  readonly id: string;
  /** Its place among the puzzles of its picture, if it has one. */
  readonly grid: number | null;
  readonly view: Signal<View>;
  readonly edits: Signal<Edits>;
  readonly isSaved = signal(true);
  /** The hint that is being explained, and how far. */
  readonly lesson = signal<{ slides: Slide[]; index: number } | null>(null);
  readonly #past = signal<Edits[]>([]);
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly #puzzle: Kept;
  /** Mistakes show from a check until the next edit. */
  #isChecked = false;

  static start(puzzle: Kept, grid: number | null): Promise<Game> {
    return Game.#open(idFor(puzzle), puzzle, grid, {});
  }

  static resume({ id, puzzle, notes }: Saved): Promise<Game> {
    return Game.#open(id, puzzle, null, notes);
  }

  static async #open(id: string, puzzle: Kept, grid: number | null, notes: Notes): Promise<Game> {
    const position = { puzzle, grid, corrections: NO_CORRECTIONS };
    const view = await withEngine((engine) => engine.view(position, reveal.peek()));
    return new Game(id, position, notes, view);
  }

  private constructor(id: string, position: Position, notes: Notes, view: View) {
    this.id = id;
    this.grid = position.grid;
    this.#puzzle = position.puzzle;
    this.edits = signal({ corrections: position.corrections, notes });
    this.view = signal(view);
    this.#save(notes);
  }

  edit(change: (edits: Edits) => Edits): void {
    this.#past.value = [...this.#past.peek(), this.edits.peek()];
    this.#moveTo(change(this.edits.peek()));
  }

  undo(): void {
    const previous = this.#past.peek().at(-1);
    if (!previous) return;
    this.#past.value = this.#past.peek().slice(0, -1);
    this.#moveTo(previous);
  }

  check(): Promise<void> {
    this.#isChecked = true;
    return this.refresh();
  }

  /** Keeps the view in step with the choice of what to reveal, until the result is called. */
  followReveal(): () => void {
    let shown = reveal.peek();
    return reveal.subscribe((chosen) => {
      if (chosen !== shown) this.#moveTo(this.edits.peek());
      shown = chosen;
    });
  }

  async askForHint(): Promise<void> {
    const [edits, position] = [this.edits.peek(), this.#position()];
    try {
      const slides = await withEngine((engine) => engine.lesson(position));
      if (slides.length > 0 && edits === this.edits.peek())
        this.lesson.value = { slides, index: 0 };
    } catch (error) {
      offerRetry(error, () => void this.askForHint());
    }
  }

  /** The engine answers in the order that it is asked, so the last answer is the current one. */
  async refresh(): Promise<void> {
    const [{ notes }, position] = [this.edits.peek(), this.#position()];
    const shown = this.#isChecked && reveal.peek() === "none" ? "mistakes" : reveal.peek();
    try {
      this.view.value = await withEngine((engine) => engine.view(position, shown));
      this.#save(notes);
    } catch (error) {
      offerRetry(error, () => void this.refresh());
    }
  }

  #moveTo(edits: Edits): void {
    this.edits.value = edits;
    this.lesson.value = null;
    this.#isChecked = false;
    void this.refresh();
  }

  #position(): Position {
    return { puzzle: this.#puzzle, grid: this.grid, corrections: this.edits.peek().corrections };
  }

  #save(notes: Notes): void {
    const { kept: puzzle, is_finished: finished } = this.view.peek();
    this.isSaved.value = save({
      version: 1,
      id: this.id,
      time: Date.now(),
      puzzle,
      notes,
      finished,
    });
  }
}
