import { Crop } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { show } from "../app/navigation.ts";
import { openOnPage } from "../app/open.ts";
import { outline } from "../draw/lattice.ts";
import { drawPuzzle } from "../draw/overlay.ts";
import type { Found, GridView, Point } from "../engine/protocol.ts";
import type { Page } from "../game/page.ts";
import { PictureCanvas, placedAt } from "./PictureCanvas.tsx";

interface Props {
  page: Page;
  found: Found;
  grids: GridView[];
}

/** The picture, with the open puzzle's annotations drawn on it and any others to tap. */
export function PagePanel({ page, found, grids }: Props) {
  const { picture, puzzles } = page;
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => drawPuzzle(context, found, grids),
    [found, grids],
  );
  const hasSeveral = puzzles.length > 1;
  return (
    <section class="page" aria-label="Your picture">
      {hasSeveral && <h2 class="caption">{puzzles.length} puzzles in this picture. Tap one.</h2>}
      <PictureCanvas picture={picture} label="Your picture, marked as the board is" draw={draw}>
        {hasSeveral &&
          puzzles.map((puzzle, index) => (
            <button
              key={puzzle}
              type="button"
              class="pick"
              aria-label={`Puzzle ${index + 1}`}
              aria-pressed={puzzle === found}
              style={boxAround(
                puzzle.grids.flatMap(({ lattice }) => outline(lattice)),
                picture,
              )}
              onClick={() => openOnPage(page, index)}
            >
              <span>{index + 1}</span>
            </button>
          ))}
      </PictureCanvas>
      <button
        type="button"
        class="link"
        onClick={() => show({ name: "corners", picture, isUnread: false })}
      >
        <Crop size={18} />
        Mark a grid by its corners
      </button>
    </section>
  );
}

function boxAround(points: Point[], picture: ImageBitmap) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const size = placedAt([Math.max(...xs) - x, Math.max(...ys) - y], picture);
  return { ...placedAt([x, y], picture), width: size.left, height: size.top };
}
