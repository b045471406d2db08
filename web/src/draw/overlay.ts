/** Draws annotations on a picture, cell by cell through the lattice that they were read through. */

import type { Annotation, Annotations, Highlight, Lattice, Placed } from "../engine/protocol.ts";
import { cellToPicture, outline } from "./lattice.ts";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A cell's side in the units that it is drawn in. Browsers round fonts of under a pixel. */
const SIDE = 100;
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

export function drawOverlay(context: Context, placed: Placed, annotations: Annotations): void {
  drawOutline(context, placed.lattice, annotations.is_solved);
  annotations.cells.forEach((annotation, index) => {
    const { a, b, c, d, e, f } = cellToPicture(placed.lattice, index).scale(1 / SIDE);
    context.save();
    context.transform(a, b, c, d, e, f);
    // On a page seen in a mirror, our own digits should still read forwards.
    if (a * d < b * c) context.scale(-1, 1);
    drawCell(context, annotation, placed.inked[index] ?? false, annotations.is_solved);
    context.restore();
  });
}

function drawOutline(context: Context, lattice: Lattice, isSolved: boolean): void {
  const { a, b } = cellToPicture(lattice, 0);
  const width = Math.hypot(a, b) / 12;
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

function drawCell(context: Context, cell: Annotation, isInked: boolean, isSolved: boolean): void {
  if (cell.highlight) {
    const { colour, sign, isDashed } = FRAMES[cell.highlight];
    context.strokeStyle = colour;
    context.lineWidth = 7;
    context.setLineDash(isDashed ? [14, 10] : []);
    context.strokeRect(-44, -44, 88, 88);
    context.setLineDash([]);
    if (sign) write(context, sign, colour, 42, 29, -28);
  }
  const read = cell.given ?? cell.entry;
  if (read && (!isSolved || cell.highlight === "corrected")) {
    write(context, `${read}`, READ, 40, -30, -27);
  }
  if (cell.answer && (isInked || read)) write(context, `${cell.answer}`, ANSWER, 46, 27, 24);
  else if (cell.answer) write(context, `${cell.answer}`, ANSWER, 72, 0, 0);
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
