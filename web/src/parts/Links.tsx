import type { Link, Node, Point } from "../engine/protocol.ts";
import { placeOf } from "../game/cells.ts";

/** A line stops this far from a pencil mark's centre, in cells, to leave the digit legible. */
const GAP = 0.16;

/** The links of a chain, from pencil mark to pencil mark: solid if strong, dashed if weak. */
export function Links({ links }: { links: Link[] }) {
  return (
    <svg class="board-links" viewBox="0 0 9 9" aria-hidden="true">
      {links.map((link) => (
        <path
          key={JSON.stringify(link)}
          class={link.strong ? undefined : "is-weak"}
          d={line(link)}
        />
      ))}
    </svg>
  );
}

function centre({ cells, digit }: Node): Point {
  const mean = (axis: 0 | 1) =>
    cells.reduce((sum, cell) => sum + placeOf(cell)[axis], 0) / cells.length;
  return [
    mean(1) + (((digit - 1) % 3) + 0.5) / 3,
    mean(0) + (Math.floor((digit - 1) / 3) + 0.5) / 3,
  ];
}

function line({ from, to }: Link): string {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const share = Math.min(0.4, GAP / Math.hypot(x2 - x1, y2 - y1));
  const [dx, dy] = [share * (x2 - x1), share * (y2 - y1)];
  return `M${x1 + dx} ${y1 + dy}L${x2 - dx} ${y2 - dy}`;
}
