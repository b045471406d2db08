import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import "../style/dialog.css";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  // Unlike `closedby`, a click works in Safari, and passes the guard against double taps.
  const isPressedOutside = useRef(false);
  const press = ({ clientX: x, clientY: y }: PointerEvent) => {
    const box = dialog.current?.getBoundingClientRect();
    isPressedOutside.current =
      !!box && (x < box.left || x > box.right || y < box.top || y > box.bottom);
  };
  const click = ({ target }: MouseEvent) => {
    if (isPressedOutside.current && target === dialog.current) dialog.current?.close();
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onPointerDown={press}
      onClick={click}
      onClose={onClose}
    >
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <button
          type="button"
          class="icon"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}
