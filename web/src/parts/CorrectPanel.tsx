import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { Check, Eraser, Undo2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { tell } from "../app/messages.ts";
import type { Digit, Doubt, Role } from "../engine/protocol.ts";
import { indexOf, spokenName } from "../game/cells.ts";
import { confirmed, stated } from "../game/edits.ts";
import type { Game } from "../game/game.ts";
import { Crop, type Source } from "./Crop.tsx";
import { Keypad, Tool } from "./Keypad.tsx";
import { useKeys } from "./keys.ts";
import { Segments } from "./Segments.tsx";
import "../style/correct.css";

const ROLE_NAMES: Record<Role, string> = { given: "Printed", entry: "Mine" };
const ROLES = (["given", "entry"] as const).map((value) => ({ value, label: ROLE_NAMES[value] }));

interface Props {
  game: Game;
  source?: Source;
  selected: Signal<number | null>;
}

/** Where the user says what the page really holds. */
export function CorrectPanel({ game, source, selected }: Props) {
  const panel = useRef<HTMLDivElement>(null);
  const role = useSignal<Role>("given");
  const { annotations, doubts } = game.view.value;
  const target = selected.value === null ? undefined : annotations.cells[selected.value];
  const isConfirmed = game.edits.value.corrections.confirm;

  // The switch shows what the selected cell holds, and keeps its place over an empty one.
  useSignalEffect(() => {
    const cell = game.view.value.annotations.cells[selected.value ?? -1];
    if (cell?.given || cell?.entry) role.value = cell.given ? "given" : "entry";
  });

  const write = (digit: Digit | null) => {
    if (!target) return tell("Choose a cell first.");
    game.edit((edits) => stated(edits, target.cell, role.value, digit));
  };
  const chooseRole = (chosen: Role) => {
    role.value = chosen;
    const digit = target?.given ?? target?.entry;
    if (digit) write(digit);
  };
  const settle = (doubt: Doubt, digit: Digit | null) => {
    panel.current?.focus({ preventScroll: true });
    selected.value = indexOf(doubt.cell);
    game.edit((edits) => stated(edits, doubt.cell, doubt.role, digit));
  };
  useKeys({ onDigit: write, onUndo: () => game.undo() });

  return (
    <div ref={panel} class="panel" tabIndex={-1}>
      {doubts.length > 0 && (
        <ul class="doubts" aria-label="Cells to check">
          {doubts.map((doubt) => (
            <DoubtCard key={doubt.cell} doubt={doubt} source={source} onChoose={settle} />
          ))}
        </ul>
      )}
      <Keypad onDigit={write} />
      <div class="tools">
        {source && target && <Crop source={source} cell={target.cell} />}
        <Segments
          legend="This digit is"
          isLegendHidden
          options={ROLES}
          value={role.value}
          onChange={chooseRole}
        />
        <Tool icon={Eraser} label="Empty" onClick={() => write(null)} />
        <Tool icon={Undo2} label="Undo" isOff={!game.canUndo.value} onClick={() => game.undo()} />
      </div>
      <button
        type="button"
        class="secondary"
        aria-disabled={isConfirmed}
        onClick={() => isConfirmed || game.edit((edits) => confirmed(edits, annotations.cells))}
      >
        <Check />
        {isConfirmed ? "Confirmed" : "Confirm the printed digits"}
      </button>
    </div>
  );
}

interface CardProps {
  doubt: Doubt;
  source?: Source;
  onChoose: (doubt: Doubt, digit: Digit | null) => void;
}

function DoubtCard({ doubt, source, onChoose }: CardProps) {
  const question = doubt.role === "given" ? "what is printed?" : "what did you write?";
  return (
    <li>
      {source && <Crop source={source} cell={doubt.cell} />}
      <fieldset aria-label={`${spokenName(doubt.cell)}: ${question}`}>
        <p>
          <strong>{doubt.cell}</strong>: {question}
        </p>
        <div class="rivals">
          {doubt.rivals.map((digit) => (
            <button
              key={digit ?? 0}
              type="button"
              aria-label={digit ? undefined : "Nothing"}
              onClick={() => onChoose(doubt, digit)}
            >
              {digit ?? <Eraser size={20} />}
            </button>
          ))}
        </div>
      </fieldset>
    </li>
  );
}
