/** Keys work wherever the focus is, so that they can be mixed with buttons. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Digit } from "../engine/protocol.ts";
import type { Game } from "../game/game.ts";

const ERASERS = ["Backspace", "Delete", "0"];

const isShortcut = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;
const isIn = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** `take` says whether it has used the key. */
function useKeys(take: (event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!isIn(event, "dialog, form") && take(event)) event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function focusBoard(): void {
  const cell = document.querySelector<HTMLElement>(".is-focused [role=gridcell][tabindex='0']");
  cell?.focus({ preventScroll: true });
}

/** A click on a button leaves the focus on the board, where the arrow keys are. */
export function keepFocus(event: MouseEvent): void {
  if (isIn(event, "button") && document.activeElement?.closest("[role=grid]"))
    event.preventDefault();
}

/** Undo, redo, and the arrows that bring the focus back to the board. */
export function useGameKeys(game: Game): void {
  useKeys((event) => {
    const isArrow = event.key.startsWith("Arrow") && !isShortcut(event);
    const shortcut = isShortcut(event) && event.key.toUpperCase();
    if (shortcut === "Y" || (shortcut === "Z" && event.shiftKey)) game.redo();
    else if (shortcut === "Z") game.undo();
    else if (isArrow && !isIn(event, "[role=grid], input, select")) focusBoard();
    else return false;
    return true;
  });
}

/** H or ? asks for a hint, or for its next step. Escape closes it. */
export function useHintKeys(game: Game): void {
  useKeys((event) => {
    const [lesson, key] = [game.lesson.peek(), event.key.toUpperCase()];
    const isDigit = game.annotations.peek().layout.symbols.includes(key);
    if (lesson && key === "ESCAPE") {
      game.lesson.value = null;
      focusBoard();
      return true;
    }
    if (!["H", "?"].includes(key) || isDigit || isShortcut(event)) return false;
    if (lesson) game.turnLesson(1);
    else if (game.isOpen.peek()) void game.askForHint();
    return true;
  });
}

/** Null erases. */
type OnDigit = (digit: Digit | null, isMark: boolean, replacesLast: boolean) => void;

/**
 * Where digits run to 12 or 16, a key that follows 1 in the same cell completes it. A cell may well
 * have the marks 1 and 2, so there only 0 does.
 */
export function useDigitKeys(game: Game, isPencil: boolean, onDigit: OnDigit): void {
  /** The last key, if it was a digit and nothing has happened since. */
  const previous = useRef<{ key: string; isMark: boolean } | null>(null);

  useLayoutEffect(() => {
    const forget = () => (previous.current = null);
    addEventListener("pointerdown", forget);
    return () => removeEventListener("pointerdown", forget);
  }, []);

  useKeys((event) => {
    if (event.key === "Shift") return false;
    const before = previous.current;
    previous.current = null;
    if (isShortcut(event)) return false;
    const { symbols, layout } = game.annotations.peek();
    const [key, isShifted] = symbolOf(event);
    const isMark = isPencil !== isShifted;
    const mayComplete = before?.isMark === isMark && (!isMark || key === "0");
    const longer = mayComplete ? symbols.indexOf(before.key + key) + 1 : 0;
    const digit = longer || (key.length === 1 && layout.symbols.indexOf(key) + 1) || null;
    if (!digit && !ERASERS.includes(event.key)) return false;
    onDigit(digit, isMark, longer > 0);
    if (digit && !longer) previous.current = { key, isMark };
    return true;
  });
}

/** Where a numeral itself needs Shift, as in France, Shift means nothing more. */
function symbolOf({ key, code, shiftKey }: KeyboardEvent): [symbol: string, isShifted: boolean] {
  if (/^\d$/.test(key)) return [key, false];
  const numeral = shiftKey && /^Digit\d$/.test(code);
  return [numeral ? code.slice(-1) : key.toUpperCase(), shiftKey];
}
