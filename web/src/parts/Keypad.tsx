import type { LucideIcon } from "lucide-preact";
import type { Digit } from "../engine/protocol.ts";
import { DIGITS } from "../game/cells.ts";
import "../style/keypad.css";

export function Keypad({
  isPencil,
  onDigit,
}: {
  isPencil?: boolean;
  onDigit: (digit: Digit) => void;
}) {
  return (
    <fieldset class={isPencil ? "keypad is-pencil" : "keypad"} aria-label="Digits">
      {DIGITS.map((digit) => (
        <button key={digit} type="button" onClick={() => onDigit(digit)}>
          {digit}
        </button>
      ))}
    </fieldset>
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
