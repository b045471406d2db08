import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fitted } from "../draw/canvas.ts";
import type { Point } from "../engine/protocol.ts";
import "../style/picture.css";

interface Props {
  picture: ImageBitmap;
  label: string;
  /** Draws on top, in the picture's coordinates. */
  draw?: (context: CanvasRenderingContext2D) => void;
  /** Controls that lie on the picture. */
  children?: ComponentChildren;
}

export function PictureCanvas({ picture, label, draw, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    // An observer also reports the size that it finds at first.
    const observer = new ResizeObserver(() => {
      const context = fitted(element, picture);
      context.drawImage(picture, 0, 0);
      draw?.(context);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [picture, draw]);
  return (
    <div class="picture" style={{ "--aspect": picture.width / picture.height }}>
      <canvas ref={canvas} role="img" aria-label={label} />
      {children}
    </div>
  );
}

/** The style that puts a child of `PictureCanvas` at a point of the picture. */
export function placedAt([x, y]: Point, picture: ImageBitmap) {
  return { left: `${(100 * x) / picture.width}%`, top: `${(100 * y) / picture.height}%` };
}
