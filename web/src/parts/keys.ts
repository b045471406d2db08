import { useLayoutEffect, useRef } from "preact/hooks";
import type { Digit } from "../engine/protocol.ts";
import type { Game } from "../game/game.ts";

/** Null erases. */
type OnDigit = (digit: Digit | null, isShifted: boolean) => void;

const ERASERS = ["Backspace", "Delete", "0"];

/**
 * The keyboard's digits work wherever the focus is, so that keys and buttons can be mixed. Where
 * digits run to 12 or 16, a key that follows 1 in the same cell completes it.
 */
export function useKeys(game: Game, onDigit?: OnDigit): void {
  /** The last key, if it wrote a digit and nothing has happened since. */
  const previous = useRef("");

  useLayoutEffect(() => {
    const write = (event: KeyboardEvent, before: string): boolean => {
      const { symbols, layout } = game.annotations.peek();
      const [key, isShifted] = symbolOf(event);
      const longer = before ? symbols.indexOf(before + key) + 1 : 0;
      const digit = longer || (key.length === 1 && layout.symbols.indexOf(key) + 1) || null;
      if (!onDigit || !(digit || ERASERS.includes(event.key))) return false;
      if (longer) game.undo();
      const edits = game.edits.peek();
      onDigit(digit, isShifted);
      if (!longer && digit && edits !== game.edits.peek()) previous.current = key;
      return true;
    };
    const forget = () => {
      previous.current = "";
    };
    const press = (event: KeyboardEvent) => {
      if (event.key === "Shift") return;
      const before = previous.current;
      forget();
      if (event.target instanceof Element && event.target.closest("dialog, form")) return;
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShortcut && event.key === "z") game.undo();
      else if (isShortcut || !write(event, before)) return;
      event.preventDefault();
    };
    const listening = new AbortController();
    addEventListener("keydown", press, listening);
    addEventListener("pointerdown", forget, listening);
    return () => listening.abort();
  });
}

/** Where a numeral itself needs Shift, as in France, Shift means nothing more. */
function symbolOf({ key, code, shiftKey }: KeyboardEvent): [symbol: string, isShifted: boolean] {
  if (/^\d$/.test(key)) return [key, false];
  const numeral = shiftKey && /^Digit\d$/.test(code);
  return [numeral ? code.slice(-1) : key.toUpperCase(), shiftKey];
}
