import { Trash2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import { openSaved } from "../app/open.ts";
import { forget, recent, type Saved, save } from "../saved/recent.ts";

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
        <svg viewBox="-0.5 -0.5 10 10" aria-hidden="true">
          <path class="is-given" d={dots(saved.puzzle.givens)} />
          <path class="is-entry" d={dots(saved.puzzle.entries)} />
        </svg>
        <span>
          <strong>{progress(saved)}</strong> <span class="quiet">{when}</span>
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

function progress({ puzzle, finished }: Saved): string {
  if (finished) return "Finished";
  if (!puzzle.vouched) return "Needs checking";
  const filled = (puzzle.givens + puzzle.entries).replaceAll(".", "").length;
  return `${filled} of ${puzzle.givens.length} cells filled`;
}

/** A square for each filled cell, by which a puzzle can be known at a glance. */
function dots(grid: string): string {
  const square = (index: number) =>
    `M${(index % 9) + 0.1} ${Math.floor(index / 9) + 0.1}h.8v.8h-.8z`;
  return [...grid].map((content, index) => (content === "." ? "" : square(index))).join("");
}
