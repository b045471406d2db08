import { useSignal } from "@preact/signals";
import { goBack } from "../app/navigation.ts";
import { openWithin } from "../app/open.ts";
import type { Point } from "../engine/protocol.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { PictureButtons } from "../parts/PictureButtons.tsx";
import { PictureCanvas, placedAt } from "../parts/PictureCanvas.tsx";
import { Title } from "../parts/Title.tsx";
import "../style/corners.css";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far an arrow key moves a corner, as a share of the picture's longer side. */
const STEP = 1 / 200;
const STEP_WITH_SHIFT = 1 / 20;

/** Where the handles were left. */
const marked = new WeakMap<ImageBitmap, Point[]>();

export function Corners({ picture, isUnread }: { picture: ImageBitmap; isUnread: boolean }) {
  const { width, height } = picture;
  const corners = useSignal(marked.get(picture) ?? centredSquare(picture));
  const move = (index: number, [x, y]: Point) => {
    const inside: Point = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
    corners.value = corners.value.with(index, inside);
    marked.set(picture, corners.value);
  };
  return (
    <main class="corners">
      <header class="bar">
        <BackButton />
        <Title>{isUnread ? "No grid found" : "Mark a grid"}</Title>
      </header>
      <p>
        Drag the four handles to the corners of the grid
        <span class="for-mouse">, or move them with the arrow keys</span>.
      </p>
      <PictureCanvas picture={picture} label="Your picture">
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <path d={`M0 0H${width}V${height}H0zM${corners.value.join(" ")}z`} />
          <polygon points={corners.value.join(" ")} />
        </svg>
        {corners.value.map((corner, index) => (
          <Handle
            key={NAMES[index]}
            name={`${NAMES[index]} corner`}
            at={corner}
            picture={picture}
            onMove={(to) => move(index, to)}
          />
        ))}
      </PictureCanvas>
      <div class="corners-actions stack">
        <div class="tiles">
          <button type="button" class="secondary" onClick={goBack}>
            Cancel
          </button>
          <button type="button" class="primary" onClick={() => openWithin(picture, corners.value)}>
            Read this grid
          </button>
        </div>
        {isUnread && (
          <div class="tiles">
            <PictureButtons />
          </div>
        )}
      </div>
    </main>
  );
}

function Handle(props: {
  name: string;
  at: Point;
  picture: ImageBitmap;
  onMove: (to: Point) => void;
}) {
  const { name, at, picture, onMove } = props;
  const drag = (handle: HTMLElement, { pointerId, clientX, clientY }: PointerEvent) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, top, width } = (handle.parentElement as HTMLElement).getBoundingClientRect();
    const scale = picture.width / width;
    onMove([(clientX - left) * scale, (clientY - top) * scale]);
  };
  const nudge = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step =
      (event.shiftKey ? STEP_WITH_SHIFT : STEP) * Math.max(picture.width, picture.height);
    onMove([at[0] + step * arrow[0], at[1] + step * arrow[1]]);
  };
  const { left, top } = placedAt(at, picture);
  return (
    <button
      type="button"
      class="handle"
      aria-label={`${name}, ${Number.parseInt(left, 10)}% across and ${Number.parseInt(top, 10)}% down`}
      style={{ left, top }}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => drag(event.currentTarget, event)}
      onKeyDown={nudge}
    />
  );
}

function centredSquare({ width, height }: ImageBitmap): Point[] {
  const half = 0.35 * Math.min(width, height);
  const [left, right] = [width / 2 - half, width / 2 + half];
  const [top, bottom] = [height / 2 - half, height / 2 + half];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}
