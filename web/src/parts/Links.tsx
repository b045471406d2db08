import { markCentre } from "../draw/figure.ts";
import type { Layout, Link, Node, Point } from "../engine/protocol.ts";
import { placeOf } from "../game/cells.ts";

/** A line stops this far from a pencil mark's centre, in cells, to leave the digit legible. */
const GAP = 0.16;

/** The links of a chain, from pencil mark to pencil mark: solid if strong, dashed if weak. */
export function Links({ layout, links }: { layout: Layout; links: Link[] }) {
  return (
    <svg class="board-links" viewBox={`0 0 ${layout.size} ${layout.size}`} aria-hidden="true">
      {links.map((link) => (
        <path
          key={JSON.stringify(link)}
          class={link.strong ? undefined : "is-weak"}
          d={line(layout, link)}
        />
      ))}
    </svg>
  );
}

function centre(layout: Layout, { cells, digit }: Node): Point {
  const mean = (axis: 0 | 1) =>
    cells.reduce((sum, cell) => sum + placeOf(cell)[axis], 0) / cells.length;
  const [x, y] = markCentre(layout, digit, layout.size);
  return [mean(1) + x, mean(0) + y];
}

function line(layout: Layout, { from, to }: Link): string {
  const [[x1, y1], [x2, y2]] = [centre(layout, from), centre(layout, to)];
  const share = Math.min(0.4, GAP / Math.hypot(x2 - x1, y2 - y1));
  const [dx, dy] = [share * (x2 - x1), share * (y2 - y1)];
  return `M${x1 + dx} ${y1 + dy}L${x2 - dx} ${y2 - dy}`;
}
