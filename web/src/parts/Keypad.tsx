import { type LucideIcon, Redo2, Undo2 } from "lucide-preact";
import type { Digit } from "../engine/protocol.ts";
import type { Game } from "../game/game.ts";
import "../style/keypad.css";

/** More keys than this in a row would be too narrow for a finger. */
const KEYS_IN_A_ROW = 9;

interface Props {
  symbols: string[];
  /** While the keys make pencil marks, those of the selected cell. */
  marks?: Digit[];
  onDigit: (digit: Digit) => void;
}

export function Keypad({ symbols, marks, onDigit }: Props) {
  const rows = Math.ceil(symbols.length / KEYS_IN_A_ROW);
  return (
    <fieldset
      class={marks ? "keypad is-pencil" : "keypad"}
      aria-label="Digits"
      style={{ "--rows": rows, "--columns": symbols.length / rows }}
    >
      {symbols.map((symbol, index) => (
        <button
          key={symbol}
          type="button"
          aria-pressed={marks?.includes(index + 1)}
          onClick={() => onDigit(index + 1)}
        >
          {symbol}
        </button>
      ))}
    </fieldset>
  );
}

export function UndoRedo({ game }: { game: Game }) {
  return (
    <>
      <Tool icon={Undo2} label="Undo" isOff={!game.canUndo.value} onClick={() => game.undo()} />
      <Tool icon={Redo2} label="Redo" isOff={!game.canRedo.value} onClick={() => game.redo()} />
    </>
  );
}

interface ToolProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  isPressed?: boolean;
  isOff?: boolean;
}

/** It stays focusable when it is off, or the last Undo would drop the focus. */
export function Tool({ icon: Icon, label, onClick, isPressed, isOff }: ToolProps) {
  return (
    <button
      type="button"
      class="tool"
      aria-pressed={isPressed}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      <Icon />
      {label}
    </button>
  );
}
