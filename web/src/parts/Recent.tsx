import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { offerRetry } from "../app/messages.ts";
import { openSaved } from "../app/open.ts";
import { SIDE } from "../draw/figure.ts";
import type { PuzzleGrid } from "../engine/protocol.ts";
import { followTabs, followWrites } from "../saved/database.ts";
import { deleteGame, keyOf, listGames, mergeGame } from "../saved/games.ts";
import type { SavedGame, Summary } from "../saved/record.ts";

/** So many show at first, and the rest on request. */
const AT_FIRST = 12;

const idOf = (summary: Summary) => keyOf(summary).join();

export function Recent() {
  /** Undefined until they are read, and null if they cannot be. */
  const stored = useSignal<Summary[] | null | undefined>(undefined);
  /** These keep their rows, so that no other game slides under the finger. */
  const deleted = useSignal(new Map<string, Summary>());
  const count = useSignal(AT_FIRST);

  useEffect(() => {
    const list = async () => {
      stored.value = await listGames().catch(() => null);
    };
    void list();
    const stops = [followTabs(list), followWrites(list)];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);

  const rows = new Map([
    ...deleted.value,
    ...(stored.value ?? []).map((it) => [idOf(it), it] as const),
  ]);
  const games = [...rows.values()].sort(
    (a, b) => b.time - a.time || idOf(a).localeCompare(idOf(b)),
  );
  const keepRow = (summary: Summary) => {
    deleted.value = new Map(deleted.value).set(idOf(summary), summary);
  };
  return (
    <section class="recent">
      <h2 class="caption">Your puzzles</h2>
      {stored.value === null && (
        <p class="quiet">This browser's storage is blocked, so puzzles cannot be kept.</p>
      )}
      {stored.value && games.length === 0 && (
        <p class="quiet">Puzzles that you open are kept here, on this device.</p>
      )}
      {games.length > 0 && (
        <ul>
          {games.slice(0, count.value).map((summary) => (
            <Item key={idOf(summary)} summary={summary} onDelete={() => keepRow(summary)} />
          ))}
        </ul>
      )}
      {games.length > count.value && (
        <button type="button" class="link" onClick={() => (count.value = Number.POSITIVE_INFINITY)}>
          Show all {games.length}
        </button>
      )}
    </section>
  );
}

function Item({ summary, onDelete }: { summary: Summary; onDelete: () => void }) {
  const row = useRef<HTMLLIElement>(null);
  const deleted = useSignal<SavedGame | undefined>(undefined);
  const when = new Date(summary.time).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const remove = async () => {
    onDelete();
    row.current?.style.setProperty("min-height", `${row.current.offsetHeight}px`);
    row.current?.focus({ preventScroll: true });
    const game = await deleteGame(keyOf(summary)).catch((error) => offerRetry(error, remove));
    if (game) deleted.value = game;
  };
  const undo = async () => {
    row.current?.focus({ preventScroll: true });
    if (!deleted.value) return;
    await mergeGame(deleted.value).then(
      () => (deleted.value = undefined),
      (error) => offerRetry(error, undo),
    );
  };
  return (
    <li ref={row} tabIndex={-1}>
      {deleted.value ? (
        <>
          <button type="button" class="link" onClick={undo}>
            Undo
          </button>
          <p class="quiet" role="status">
            The puzzle was deleted.
          </p>
        </>
      ) : (
        <>
          <button type="button" class="recent-open" onClick={() => openSaved(...keyOf(summary))}>
            <Thumbnail summary={summary} />
            <span>
              {summary.name && <strong>{summary.name}</strong>} <strong>{progress(summary)}</strong>{" "}
              <span class="quiet">{when}</span>
            </span>
          </button>
          <button
            type="button"
            class="icon"
            aria-label={`Delete the puzzle of ${when}`}
            onClick={remove}
          >
            <Trash2 />
          </button>
        </>
      )}
    </li>
  );
}

function progress({ puzzle: { grids, trust }, finished }: Summary): string {
  if (finished) return "Finished";
  if (trust !== "vouched") return "Needs checking";
  const filled = grids.map(({ givens, entries }) => (givens + entries).replaceAll(".", "").length);
  const area = (grids[0] as PuzzleGrid).givens.length;
  if (grids.length === 1) return `${filled[0]} of ${area} cells filled`;
  return `${filled.filter((count) => count === area).length} of ${grids.length} grids filled`;
}

/** A square for each filled cell, and any cages or jigsaw pieces: enough to know a puzzle by. */
function Thumbnail({ summary: { puzzle, outline } }: { summary: Summary }) {
  const { layout, givens, entries } = puzzle.grids[0] as PuzzleGrid;
  const { size } = layout;
  const square = (index: number) =>
    `M${(index % size) + 0.1} ${Math.floor(index / size) + 0.1}h.8v.8h-.8z`;
  const dots = (grid: string) =>
    [...grid].map((content, index) => (content === "." ? "" : square(index))).join("");
  return (
    <svg viewBox={`-0.5 -0.5 ${size + 1} ${size + 1}`} aria-hidden="true">
      <path class="is-line" transform={`scale(${1 / SIDE})`} d={outline} />
      <path class="is-given" d={dots(givens)} />
      <path class="is-entry" d={dots(entries)} />
    </svg>
  );
}
