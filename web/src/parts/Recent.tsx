import { Trash2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import { openSaved } from "../app/open.ts";
import { SIDE } from "../draw/figure.ts";
import type { PuzzleGrid } from "../engine/protocol.ts";
import { forget, recent, save } from "../saved/recent.ts";
import type { Saved } from "../saved/record.ts";

export function Recent() {
  const heading = useRef<HTMLHeadingElement>(null);
  const remove = (saved: Saved) => {
    heading.current?.focus();
    forget(saved.id);
    tell("The puzzle was deleted.", { label: "Undo", run: () => save(saved) });
  };
  return (
    <section class="recent">
      <h2 ref={heading} tabIndex={-1} class="caption">
        Recent puzzles
      </h2>
      {recent.value.length === 0 ? (
        <p class="quiet">Puzzles that you open are kept here, on this device.</p>
      ) : (
        <ul>
          {recent.value.map((saved) => (
            <Item key={saved.id} saved={saved} onDelete={() => remove(saved)} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Item({ saved, onDelete }: { saved: Saved; onDelete: () => void }) {
  const when = new Date(saved.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return (
    <li>
      <button type="button" class="recent-open" onClick={() => openSaved(saved)}>
        <Thumbnail saved={saved} />
        <span>
          {saved.name && <strong>{saved.name}</strong>} <strong>{progress(saved)}</strong>{" "}
          <span class="quiet">{when}</span>
        </span>
      </button>
      <button
        type="button"
        class="icon"
        aria-label={`Delete the puzzle of ${when}`}
        onClick={onDelete}
      >
        <Trash2 />
      </button>
    </li>
  );
}

function progress({ puzzle: { grids, trust }, finished }: Saved): string {
  if (finished) return "Finished";
  if (trust !== "vouched") return "Needs checking";
  const filled = grids.map(({ givens, entries }) => (givens + entries).replaceAll(".", "").length);
  const area = (grids[0] as PuzzleGrid).givens.length;
  if (grids.length === 1) return `${filled[0]} of ${area} cells filled`;
  return `${filled.filter((count) => count === area).length} of ${grids.length} grids filled`;
}

/** A square for each filled cell, and any cages or jigsaw pieces: enough to know a puzzle by. */
function Thumbnail({ saved: { puzzle, outline } }: { saved: Saved }) {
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
