import type { Page } from "@playwright/test";

interface Drawing {
  /** Each is printed over the one before. */
  layers: string[];
  /** Pencil marks, by cell from 0. */
  marks?: Record<number, string>;
  width?: number;
  height?: number;
  hasLines?: boolean;
  /** Stored on its side, with the EXIF tag that sets it upright. */
  isTurned?: boolean;
}

/** The share of the picture's height that the grid takes. It stands in the middle. */
export const GRID_SHARE = 0.8;

/** An EXIF segment whose only tag is Orientation = 6: turn a quarter clockwise to view. */
const TURNED = Buffer.from(
  "ffe10022457869660000" + "4d4d002a00000008" + "0001011200030000000100060000" + "00000000",
  "hex",
);

/** A JPEG of a printed puzzle, ready for `setInputFiles`. */
export async function drawPuzzle(page: Page, drawing: Drawing) {
  const address = await page.evaluate(paint, { ...drawing, share: GRID_SHARE });
  const jpeg = Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
  const parts = drawing.isTurned ? [jpeg.subarray(0, 2), TURNED, jpeg.subarray(2)] : [jpeg];
  return { name: "photo.jpg", mimeType: "image/jpeg", buffer: Buffer.concat(parts) };
}

function paint(drawing: Drawing & { share: number }): string {
  const { layers, width = 640, height = 480, hasLines = true, isTurned, share } = drawing;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = isTurned ? [height, width] : [width, height];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#eee";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate(isTurned ? -Math.PI / 2 : 0);
  // From here on a cell is 40 units wide.
  context.scale((share * height) / 360, (share * height) / 360);
  context.translate(-180, -180);
  context.fillStyle = "#222";
  for (let line = 0; hasLines && line <= 9; line++) {
    const half = line % 3 === 0 ? 1.5 : 0.5;
    context.fillRect(40 * line - half, 0, 2 * half, 360);
    context.fillRect(0, 40 * line - half, 360, 2 * half);
  }
  context.font = "28px DejaVu Sans, sans-serif";
  context.textAlign = "center";
  for (const layer of layers) {
    [...layer].forEach((digit, index) => {
      const [x, y] = [40 * (index % 9) + 20, 40 * Math.floor(index / 9) + 30];
      if (digit !== ".") context.fillText(digit, x, y);
    });
  }
  context.font = "11px DejaVu Sans, sans-serif";
  for (const [index, digits] of Object.entries(drawing.marks ?? {})) {
    for (const digit of digits) {
      const [cell, place] = [Number(index), Number(digit) - 1];
      const x = 40 * (cell % 9) + 9 + 11 * (place % 3);
      context.fillText(digit, x, 40 * Math.floor(cell / 9) + 13 + 11 * Math.floor(place / 3));
    }
  }
  return canvas.toDataURL("image/jpeg", 0.9);
}

/** With so many digits printed over one another, any reader must doubt some. */
export function drawSmudged(page: Page, givens: string) {
  const others = givens.slice(0, 45).replace(/\d/g, (digit) => `${(Number(digit) % 9) + 1}`);
  const overprint = [...others].map((digit, index) => (index % 2 ? digit : ".")).join("");
  return drawPuzzle(page, { layers: [givens, overprint] });
}
