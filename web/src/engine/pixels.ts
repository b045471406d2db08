/** Draws pictures at a size that the engine can afford, and reads their pixels back. */
export class Pixels {
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #maxArea: number;

  constructor(maxArea: number) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("this browser cannot draw in a worker");
    this.#context = context;
    this.#maxArea = maxArea;
  }

  /** The picture itself is closed. */
  read(picture: ImageBitmap): ImageData {
    const context = this.#context;
    const scale = Math.min(1, Math.sqrt(this.#maxArea / (picture.width * picture.height)));
    const width = Math.max(1, Math.round(picture.width * scale));
    const height = Math.max(1, Math.round(picture.height * scale));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    // Transparency is laid on white, as the library does with files.
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, width, height);
    picture.close();
    return context.getImageData(0, 0, width, height);
  }

  /** Gives up the picture that was last read, at the size that it was read. */
  take(): ImageBitmap {
    return this.#context.canvas.transferToImageBitmap();
  }
}
