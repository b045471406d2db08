import { Crop } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { show } from "../app/navigation.ts";
import { openSaved } from "../app/open.ts";
import { outline } from "../draw/lattice.ts";
import { drawPuzzle } from "../draw/overlay.ts";
import type { Found, GridView, Point } from "../engine/protocol.ts";
import type { Page } from "../game/page.ts";
import { PictureCanvas, placedAt } from "./PictureCanvas.tsx";

interface Props {
  page: Page;
  picture: ImageBitmap;
  /** The open puzzle, if there is one. */
  found?: Found;
  grids?: GridView[];
}

/** The picture, with the open puzzle's annotations drawn on it and any others to tap. */
export function PagePanel({ page, picture, found, grids }: Props) {
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => found && grids && drawPuzzle(context, found, grids),
    [found, grids],
  );
  return (
    <section class="page" aria-label="Your picture">
      <PictureCanvas picture={picture} label="Your picture" draw={draw}>
        {page.hasSeveral &&
          page.source.puzzles.map((puzzle, index) => (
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
              onClick={() => openSaved(page.source.id, index)}
            />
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
  const within = (at: number, side: number) => Math.min(Math.max(at, 0), side);
  const xs = points.map(([x]) => within(x, picture.width));
  const ys = points.map(([, y]) => within(y, picture.height));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const size = placedAt([Math.max(...xs) - x, Math.max(...ys) - y], picture);
  return { ...placedAt([x, y], picture), width: size.left, height: size.top };
}
