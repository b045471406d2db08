/** The second tap of a double tap must not reach a control that the first one put under the finger. */

const DOUBLE_TAP_MS = 400;
/** In CSS pixels. */
const FINGER = 32;
const CONTROLS = "button, a, label, [role=gridcell]";

interface Tap {
  time: number;
  x: number;
  y: number;
  control?: Element | null;
  label?: string | null;
}

function tapAt(x: number, y: number, time: number): Tap {
  const control = document.elementFromPoint(x, y)?.closest(CONTROLS);
  return { time, x, y, control, label: control?.matches("button") ? control.textContent : null };
}

/** Whether what a tap landed on has since gone, moved or come to mean something else. */
function isStale({ x, y, time, control, label }: Tap): boolean {
  const now = tapAt(x, y, time);
  return now.control !== control || now.label !== label;
}

export function guardDoubleTaps(): void {
  let last: Tap | undefined;
  let isTouch = false;
  const click = (event: MouseEvent) => {
    // Keys, and labels that pass a click on, count no clicks.
    if (event.detail === 0) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    // A mouse's double click is counted by the system, and a finger's is not everywhere.
    const isQuick = isTouch ? time - (last?.time ?? 0) < DOUBLE_TAP_MS : event.detail > 1;
    if (last && isQuick && Math.hypot(x - last.x, y - last.y) < FINGER && isStale(last)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tapAt(x, y, time);
    }
  };
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener("click", click, true);
}
