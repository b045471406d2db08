import type { Found, GridView } from "../engine/protocol.ts";
import { drawPuzzle } from "./overlay.ts";

/** The browser reads the file some time after the click. */
const KEEP_ADDRESS_MS = 60_000;

/** Saves the picture at full size with the annotations on it, and none of its EXIF data. */
export async function downloadAnnotated(
  picture: ImageBitmap,
  found: Found,
  grids: GridView[],
): Promise<void> {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  drawPuzzle(context, found, grids);
  const href = URL.createObjectURL(
    await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 }),
  );
  Object.assign(document.createElement("a"), { href, download: "sudoku.jpg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}
