interface Size {
  width: number;
  height: number;
}

/** Clears a canvas, gives it the screen's resolution, and scales it to a picture's coordinates. */
export function fitted(canvas: HTMLCanvasElement, picture: Size): CanvasRenderingContext2D {
  const shown = Math.min(canvas.clientWidth / picture.width, canvas.clientHeight / picture.height);
  // A third pixel for each CSS pixel doubles the work of a frame, and nobody sees it.
  const scale = shown * Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.reset();
  context.scale(scale, scale);
  context.imageSmoothingQuality = "high";
  return context;
}
