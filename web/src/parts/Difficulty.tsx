import { useEffect, useState } from "preact/hooks";
import { withEngine } from "../engine/client.ts";
import type { Puzzle, Rating } from "../engine/protocol.ts";

/** Asked for apart from the view, since a hard puzzle takes a moment to rate. */
export function Difficulty({ puzzle }: { puzzle: Puzzle }) {
  const givens = puzzle.grids[0]?.givens ?? "";
  const [rated, setRated] = useState<{ givens: string; rating: Rating | null }>();
  useEffect(() => {
    withEngine((engine) => engine.rate(puzzle)).then(
      (rating) => setRated({ givens, rating }),
      // The puzzle is as playable without a rating.
      console.error,
    );
  }, [givens]);
  if (rated?.givens !== givens || !rated.rating) return null;
  return (
    <p class="subtitle" title="On Sudoku Explainer's scale">
      {rated.rating.difficulty} · {rated.rating.rating.toFixed(1)}
    </p>
  );
}
