import { batch, computed, type Signal, signal } from "@preact/signals";
import { askToPersist } from "../app/install.ts";
import { offerRetry, tell, withdrawConfirmation } from "../app/messages.ts";
import { pathOf } from "../draw/figure.ts";
import { withEngine } from "../engine/client.ts";
import type {
  Annotations,
  Corrections,
  Found,
  GridView,
  Lesson,
  Move,
  Position,
  Reveal,
  View,
} from "../engine/protocol.ts";
import { followTabs } from "../saved/database.ts";
import { loadGame, saveGame } from "../saved/games.ts";
import { type History, newHistory, newId, type SavedGame, type Source } from "../saved/record.ts";
import { chooseReveal, reveal as chosenReveal, lesser } from "../saved/reveal.ts";

/**
 * An open puzzle: its history, and what the engine makes of it. Changes are made one after another,
 * and each is stored before it shows.
 */
export class Game {
  /** Among its source's puzzles. */
  readonly place: number;
  /** Set by the first change, which `open` makes. */
  readonly view = signal<View>() as Signal<View>;
  readonly reveal: Signal<Reveal>;
  /** The grid that the user is working on. Only a samurai has more than one. */
  readonly focus = signal(0);
  /** That grid's. */
  readonly annotations = computed(
    (): Annotations => (this.view.value.grids[this.focus.value] as GridView).annotations,
  );
  /** Whether there is anything to check, or to give a hint for. */
  readonly isOpen = computed(() => this.view.value.is_solved && !this.view.value.is_finished);
  readonly isSaved = signal(true);
  /** The hint that is being explained, and how far. */
  readonly lesson = signal<(Lesson & { index: number }) | null>(null);
  readonly #history: Signal<History>;
  readonly canUndo = computed(() => this.#history.value.length > 1);
  /** The history with the steps that were undone, until another move is made or the game is left. */
  readonly #furthest = signal<History>([]);
  readonly canRedo = computed(() => this.#furthest.value.length > this.#history.value.length);
  readonly isConfirmed = computed(() => now(this.#history.value).every(({ confirm }) => confirm));
  readonly #source: Source;
  /** As this tab last saw it in storage. */
  #stored?: SavedGame;
  #queue: Promise<unknown> = Promise.resolve();
  /** Whether the last change added a step. */
  #hasAdvanced = false;

  /**
   * It shows what the user has chosen, or `most` in place of the solution if it has just arrived.
   * One that is reopened, or has moves, shows no more than when it was left.
   */
  static async open(source: Source, place: number, most?: Reveal): Promise<Game> {
    const stored = await loadGame([source.id, place]).catch(() => undefined);
    const chosen = chosenReveal.peek();
    const wanted = chosen === "solution" ? (most ?? chosen) : chosen;
    const isResumed = stored && (!most || stored.history.length > 1);
    const reveal = isResumed ? lesser(wanted, stored.summary.reveal) : wanted;
    const game = new Game(source, place, reveal, stored);
    await game.#change((history) => history);
    return game;
  }

  private constructor(source: Source, place: number, reveal: Reveal, stored?: SavedGame) {
    this.#source = source;
    this.place = place;
    this.reveal = signal(reveal);
    this.#stored = stored;
    this.#history = signal(stored?.history ?? newHistory(this.#found().puzzle));
  }

  /** In the grid that has the focus. It may take the place of the move before, as 12 does of 1. */
  play(move: Move, replacesLast = false): void {
    const focus = this.focus.peek();
    this.#edit(async (history) => {
      const before = replacesLast && this.#hasAdvanced ? history.slice(0, -1) : history;
      const position = this.#position(before);
      return advanced(before, await withEngine((engine) => engine.play(position, focus, move)));
    });
  }

  /** States regions, cages or rules, which only a puzzle of one grid has. */
  correctLayout(statement: (before: Corrections) => Partial<Corrections>): void {
    const corrected = (before: Corrections) => ({ ...before, ...statement(before) });
    this.#edit((history) => advanced(history, now(history).map(corrected)));
  }

  undo(): void {
    this.#edit((history) => (history.length > 1 ? history.slice(0, -1) : history));
  }

  redo(): void {
    this.#edit((history) => {
      const furthest = this.#furthest.peek();
      return isStartOf(furthest, history) ? furthest.slice(0, history.length + 1) : history;
    });
  }

  /** A step like any other, so it can be undone. */
  startAgain(): void {
    void this.#enqueue(async () => {
      await this.#change((history) => advanced(history, now(history.slice(0, 1))));
      tell("It is as it first arrived. Undo brings your moves back.");
    });
  }

  /** The choice also holds for the puzzles that come next. */
  show(reveal: Reveal): void {
    chooseReveal(reveal);
    this.reveal.value = reveal;
    this.#edit((history) => history);
  }

  /** Shows the mistakes until the next change, and says how the player is doing. */
  check(): Promise<void> {
    return this.#enqueue(async () => {
      const shown = this.reveal.peek() === "none" ? "mistakes" : this.reveal.peek();
      const view = await this.#viewOf(this.#history.peek(), shown);
      this.view.value = view;
      tell(view.progress.join(" ") || "There are no digits or full pencil marks to check yet.");
    });
  }

  askForHint(): Promise<void> {
    return this.#enqueue(async () => {
      const [position, focus] = [this.#position(this.#history.peek()), this.focus.peek()];
      const lesson = await withEngine((engine) => engine.lesson(position, focus));
      if (!lesson)
        return tell("There is no hint to give until you have checked the cells marked ?.");
      this.focus.value = lesson.grid;
      this.lesson.value = { ...lesson, index: 0 };
    });
  }

  turnLesson(steps: 1 | -1): void {
    const lesson = this.lesson.peek();
    if (lesson?.slides[lesson.index + steps])
      this.lesson.value = { ...lesson, index: lesson.index + steps };
  }

  /** Takes up the moves that other tabs make, until the result is called. */
  followTabs(): () => void {
    const catchUp = async () => {
      const stored = await loadGame([this.#source.id, this.place]).catch(() => undefined);
      if (!stored || stored.summary.revision === this.#stored?.summary.revision) return;
      const view = await this.#viewOf(stored.history);
      [this.#stored, this.#hasAdvanced] = [stored, false];
      this.#moveTo(stored.history, view);
    };
    return followTabs(() => void this.#enqueue(catchUp));
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    const retry = () => void this.#enqueue(task);
    const done = this.#queue.then(task).catch((error: unknown) => offerRetry(error, retry));
    this.#queue = done;
    return done;
  }

  #edit(change: (history: History) => History | Promise<History>): void {
    this.lesson.value = null;
    void this.#enqueue(() => this.#change(change));
  }

  /** If another tab has moved meanwhile, the change is made again on top of its moves. */
  async #change(change: (history: History) => History | Promise<History>): Promise<void> {
    const before = this.#history.peek();
    const history = await change(before);
    const view = await this.#viewOf(history);
    const game = this.#saved(history, view);
    const newer = await saveGame(game, this.#stored).catch(() => null);
    if (newer) {
      [this.#stored, this.#history.value, this.#hasAdvanced] = [newer, newer.history, false];
      return this.#change(change);
    }
    this.isSaved.value = newer !== null;
    if (newer !== null) this.#stored = game;
    this.#hasAdvanced = history.length > before.length;
    this.#moveTo(history, view);
    askToPersist();
  }

  #moveTo(history: History, view: View): void {
    batch(() => {
      if (history !== this.#history.peek()) withdrawConfirmation();
      if (!isStartOf(this.#furthest.peek(), history)) this.#furthest.value = history;
      [this.#history.value, this.view.value, this.lesson.value] = [history, view, null];
    });
  }

  #found(): Found {
    return this.#source.puzzles[this.place] as Found;
  }

  #position(history: History): Position {
    const { puzzle, snapshot } = this.#found();
    return { puzzle, snapshot, corrections: now(history) };
  }

  #viewOf(history: History, reveal = this.reveal.peek()): Promise<View> {
    const [position, focus] = [this.#position(history), this.focus.peek()];
    return withEngine((engine) => engine.view(position, focus, reveal));
  }

  #saved(history: History, { name, puzzle, grids, is_finished: finished }: View): SavedGame {
    const { layout, lines } = (grids[0] as GridView).annotations;
    const summary = {
      source: this.#source.id,
      place: this.place,
      revision: history === this.#stored?.history ? this.#stored.summary.revision : newId(),
      time: Date.now(),
      reveal: this.reveal.peek(),
      outline: pathOf(layout.rules.includes("jigsaw") ? lines.borders : lines.cages),
    };
    return { source: this.#source, summary: { ...summary, name, puzzle, finished }, history };
  }
}

function now(history: History): Corrections[] {
  return history.at(-1) ?? [];
}

/** Histories that have not parted share their steps, so the last one tells. */
function isStartOf(whole: History, start: History): boolean {
  return whole[start.length - 1] === start.at(-1);
}

function advanced(history: History, corrections: Corrections[]): History {
  const isSame = JSON.stringify(corrections) === JSON.stringify(now(history));
  return isSame ? history : [...history, corrections];
}
