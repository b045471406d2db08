import { useLayoutEffect } from "preact/hooks";
import type { Digit } from "../engine/protocol.ts";
import { DIGITS } from "../game/cells.ts";

interface Keys {
  /** Null erases. */
  onDigit: (digit: Digit | null, isShifted: boolean) => void;
  onUndo: () => void;
}

/** The keyboard's digits work wherever the focus is, so that keys and buttons can be mixed. */
export function useKeys({ onDigit, onUndo }: Keys): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.target instanceof Element && event.target.closest("dialog")) return;
      const digit = digitOf(event);
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShortcut && event.key === "z") onUndo();
      // Where the digit itself needs Shift, as in France, Shift means nothing more.
      else if (!isShortcut && digit !== undefined) onDigit(digit, event.key !== `${digit}`);
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function digitOf({ key, code, shiftKey }: KeyboardEvent): Digit | null | undefined {
  if (["Backspace", "Delete", "0"].includes(key)) return null;
  return DIGITS.find((digit) => key === `${digit}` || (shiftKey && code === `Digit${digit}`));
}
