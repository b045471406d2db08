/** A picture with anything drawn on it, and none of its EXIF data. */
export function jpegOf(
  picture: ImageBitmap,
  scale: number,
  draw?: (context: OffscreenCanvasRenderingContext2D) => void,
): Promise<Blob> {
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const canvas = new OffscreenCanvas(scaled(picture.width), scaled(picture.height));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  draw?.(context);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
}
