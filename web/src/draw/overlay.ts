/** Draws annotations on a picture, cell by cell through the lattice that they were read through. */

import type {
  Annotation,
  Annotations,
  Found,
  GridView,
  Highlight,
  Lattice,
  Placed,
  Segment,
} from "../engine/protocol.ts";
import { indexOf, spell } from "../game/cells.ts";
import { SIDE } from "./figure.ts";
import { cellToPicture, outline, toPicture } from "./lattice.ts";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const ANSWER = "#0b7a4b";
const READ = "#7a1fa2";
const DOUBT = "#c76a00";
const FAULT = "#d41f2c";
const HALO = "rgb(255 255 255 / 0.85)";

/** Each has a sign or a line of its own, so that no meaning rests on colour. */
const FRAMES: Record<Highlight, { colour: string; sign?: string; isDashed?: boolean }> = {
  doubtful: { colour: DOUBT, sign: "?" },
  corrected: { colour: DOUBT, sign: "*" },
  conflict: { colour: FAULT, sign: "!" },
  mistake: { colour: FAULT, sign: "×" },
  hint: { colour: ANSWER },
  reason: { colour: "#2746c7", isDashed: true },
};

export function drawPuzzle(context: Context, found: Found, grids: GridView[]): void {
  grids.forEach(({ annotations, twins }, grid) => {
    const cells = annotations.cells.filter(({ cell }) => !twins[cell]?.is_drawn_there);
    drawOverlay(context, found.grids[grid] as Placed, { ...annotations, cells });
  });
}

export function drawOverlay(context: Context, placed: Placed, annotations: Annotations): void {
  drawOutline(context, placed.lattice, annotations.is_solved);
  if (!annotations.is_solved) drawLayout(context, placed.lattice, annotations);
  for (const annotation of annotations.cells) {
    const { a, b, c, d, e, f } = cellToPicture(placed.lattice, annotation.cell).scale(1 / SIDE);
    context.save();
    context.transform(a, b, c, d, e, f);
    // On a page seen in a mirror, our own digits should still read forwards.
    if (a * d < b * c) context.scale(-1, 1);
    drawCell(
      context,
      annotations,
      annotation,
      placed.inked[indexOf(annotation.cell, annotations.size)] ?? false,
    );
    context.restore();
  }
}

function cellSide(lattice: Lattice): number {
  const { a, b } = cellToPicture(lattice, "r1c1");
  return Math.hypot(a, b);
}

function drawOutline(context: Context, lattice: Lattice, isSolved: boolean): void {
  const width = cellSide(lattice) / 12;
  context.save();
  context.beginPath();
  for (const [x, y] of outline(lattice)) context.lineTo(x, y);
  context.closePath();
  context.lineJoin = "round";
  context.lineWidth = width;
  context.setLineDash(isSolved ? [] : [4 * width, 3 * width]);
  context.strokeStyle = isSolved ? ANSWER : DOUBT;
  context.stroke();
  context.restore();
}

/** What was read besides boxes, to be compared with the page. */
function drawLayout(context: Context, lattice: Lattice, { layout, lines }: Annotations): void {
  if (layout.rules.length === 0) return;
  const { borders, cages, diagonals, windows } = lines;
  const stroke = (segments: Segment[], width: number) => {
    context.beginPath();
    for (const [from, to] of segments) {
      context.moveTo(...toPicture(lattice, from));
      context.lineTo(...toPicture(lattice, to));
    }
    context.lineWidth = width * cellSide(lattice);
    context.stroke();
  };
  context.save();
  context.strokeStyle = READ;
  context.lineCap = "round";
  stroke(layout.rules.includes("jigsaw") ? borders : [], 0.08);
  stroke([...cages, ...diagonals, ...windows], 0.03);
  context.restore();
}

function drawCell(context: Context, grid: Annotations, cell: Annotation, isInked: boolean): void {
  if (cell.highlight) {
    const { colour, sign, isDashed } = FRAMES[cell.highlight];
    context.strokeStyle = colour;
    context.lineWidth = 7;
    context.setLineDash(isDashed ? [14, 10] : []);
    context.strokeRect(-44, -44, 88, 88);
    context.setLineDash([]);
    if (sign) write(context, sign, colour, 42, 29, -28);
  }
  const read = spell(grid.symbols, cell.given ?? cell.entry);
  const answer = spell(grid.symbols, cell.answer);
  const showsReading = !grid.is_solved || cell.highlight === "corrected";
  // The printed sums stand at the top left, and must stay in sight.
  const isCaged = grid.layout.cages.length > 0;
  if (read && showsReading) write(context, read, READ, 40, read[1] ? -20 : -30, isCaged ? 27 : -27);
  if (cell.sum && showsReading) write(context, `${cell.sum}`, READ, 28, 2, -28);
  if (answer && (isInked || read)) write(context, answer, ANSWER, 46, answer[1] ? 18 : 27, 24);
  else if (answer)
    write(context, answer, ANSWER, isCaged || answer[1] ? 60 : 72, 0, isCaged ? 6 : 0);
}

function write(context: Context, text: string, colour: string, size: number, x: number, y: number) {
  // Digits are about 0.72 of the font's size tall, and this centres them on y.
  const baseline = y + 0.36 * size;
  context.font = `600 ${size}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.lineJoin = "round";
  context.lineWidth = size / 10;
  context.strokeStyle = HALO;
  context.strokeText(text, x, baseline);
  context.fillStyle = colour;
  context.fillText(text, x, baseline);
}
