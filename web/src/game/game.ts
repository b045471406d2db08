import { computed, type Signal, signal } from "@preact/signals";
import { offerRetry, tell } from "../app/messages.ts";
import { pathOf } from "../draw/figure.ts";
import { withEngine } from "../engine/client.ts";
import type { Annotations, GridView, Lesson, Position, Puzzle, View } from "../engine/protocol.ts";
import { idFor, save } from "../saved/recent.ts";
import type { Saved } from "../saved/record.ts";
import { reveal } from "../saved/reveal.ts";
import { type Edits, NO_CORRECTIONS, type Notes } from "./edits.ts";
import { withShared } from "./samurai.ts";

/** An open puzzle: the user's edits, and what the engine makes of them. It saves itself. */
export class Game {
  readonly id: string;
  /** Its place among the puzzles of its picture, if it has one. */
  readonly place: number | null;
  readonly view: Signal<View>;
  /** By grid. */
  readonly edits: Signal<Edits[]>;
  /** The grid that the user is working on. Only a samurai has more than one. */
  readonly focus = signal(0);
  /** That grid's. */
  readonly annotations = computed(
    (): Annotations => (this.view.value.grids[this.focus.value] as GridView).annotations,
  );
  readonly isSaved = signal(true);
  /** The hint that is being explained, and how far. */
  readonly lesson = signal<(Lesson & { index: number }) | null>(null);
  readonly #past = signal<Edits[][]>([]);
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly #puzzle: Puzzle;
  /** Mistakes show from a check until the next edit. */
  #isChecked = false;

  static start(puzzle: Puzzle, place: number | null): Promise<Game> {
    return Game.#open(idFor(puzzle), puzzle, place, []);
  }

  static resume({ id, puzzle, notes }: Saved): Promise<Game> {
    return Game.#open(id, puzzle, null, notes);
  }

  static async #open(id: string, puzzle: Puzzle, place: number | null, notes: Notes[]) {
    const position = {
      puzzle,
      place,
      corrections: puzzle.grids.map(() => NO_CORRECTIONS),
      focus: 0,
    };
    const view = await withEngine((engine) => engine.view(position, reveal.peek()));
    return new Game(id, position, notes, view);
  }

  private constructor(id: string, position: Position, notes: Notes[], view: View) {
    this.id = id;
    this.place = position.place;
    this.#puzzle = position.puzzle;
    this.edits = signal(
      position.corrections.map((corrections, grid) => ({ corrections, notes: notes[grid] ?? {} })),
    );
    this.view = signal(view);
    this.#save(this.edits.peek());
  }

  /** Edits the grid in focus, and with it the cells that other grids share. */
  edit(change: (edits: Edits) => Edits): void {
    const [{ grids }, focus, before] = [this.view.peek(), this.focus.peek(), this.edits.peek()];
    const changed = change(before[focus] as Edits);
    const edited = (grid: GridView, index: number) =>
      index === focus ? changed : withShared(before[index] as Edits, grid, changed, focus);
    this.#advance(grids.map(edited));
  }

  /** The user vouches for the grids that they see, which may not be those that were first read. */
  async confirm(): Promise<void> {
    const [edits, position] = [this.edits.peek(), this.#position()];
    try {
      const confirmed = await withEngine((engine) => engine.confirm(position));
      if (edits !== this.edits.peek()) return;
      this.#advance(
        confirmed.map((corrections, grid) => ({ ...(edits[grid] as Edits), corrections })),
      );
    } catch (error) {
      offerRetry(error, () => void this.confirm());
    }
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
      const lesson = await withEngine((engine) => engine.lesson(position));
      if (edits !== this.edits.peek()) return;
      if (!lesson) return tell("There is no hint to give here.");
      this.focus.value = lesson.grid;
      this.lesson.value = { ...lesson, index: 0 };
    } catch (error) {
      offerRetry(error, () => void this.askForHint());
    }
  }

  /** The engine answers in the order that it is asked, so the last answer is the current one. */
  async refresh(): Promise<void> {
    const [edits, position] = [this.edits.peek(), this.#position()];
    const shown = this.#isChecked && reveal.peek() === "none" ? "mistakes" : reveal.peek();
    try {
      this.view.value = await withEngine((engine) => engine.view(position, shown));
      this.#save(edits);
    } catch (error) {
      offerRetry(error, () => void this.refresh());
    }
  }

  #advance(edits: Edits[]): void {
    this.#past.value = [...this.#past.peek(), this.edits.peek()];
    this.#moveTo(edits);
  }

  #moveTo(edits: Edits[]): void {
    this.edits.value = edits;
    this.lesson.value = null;
    this.#isChecked = false;
    void this.refresh();
  }

  #position(): Position {
    const corrections = this.edits.peek().map((edits) => edits.corrections);
    return { puzzle: this.#puzzle, place: this.place, corrections, focus: this.focus.peek() };
  }

  #save(edits: Edits[]): void {
    const { name, puzzle, grids, is_finished: finished } = this.view.peek();
    const [id, time, notes] = [this.id, Date.now(), edits.map((grid) => grid.notes)];
    const { layout, lines } = (grids[0] as GridView).annotations;
    const outline = pathOf(layout.rules.includes("jigsaw") ? lines.borders : lines.cages);
    this.isSaved.value = save({ version: 3, id, time, name, puzzle, outline, notes, finished });
  }
}
