import { useSignal, useSignalEffect } from "@preact/signals";
import { Eraser } from "lucide-preact";
import { tell } from "../app/messages.ts";
import type { Digit, Role } from "../engine/protocol.ts";
import { annotationOf } from "../game/cells.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Keypad, Tool, UndoRedo } from "./Keypad.tsx";
import { useDigitKeys } from "./keys.ts";
import { answer, doubtAt } from "./Question.tsx";
import { Segments } from "./Segments.tsx";

const ROLES: { value: Role; label: string }[] = [
  { value: "given", label: "Printed" },
  { value: "entry", label: "Mine" },
];

export function CorrectDigits({ game, cursor }: CorrectProps) {
  const role = useSignal<Role>("given");
  const annotations = game.annotations.value;
  const target = annotationOf(annotations, cursor.cell.value);

  // The switch shows what the selected cell holds or is asked about, and otherwise keeps its place.
  useSignalEffect(() => {
    const cell = annotationOf(game.annotations.value, cursor.cell.value);
    if (cell?.given || cell?.entry) role.value = cell.given ? "given" : "entry";
    const about = doubtAt(game, cursor.cell.value)?.about;
    if (about && about !== "layout") role.value = about;
  });

  const write = (digit: Digit | null, replacesLast = false) => {
    if (!target) return tell("Choose a cell first.");
    game.play(answer(target.cell, role.value, digit), replacesLast);
  };
  const chooseRole = (chosen: Role) => {
    role.value = chosen;
    const digit = target?.given ?? target?.entry;
    if (digit) write(digit);
  };
  useDigitKeys(game, false, (digit, _, replacesLast) => write(digit, replacesLast));

  return (
    <>
      <Keypad symbols={annotations.symbols} onDigit={write} />
      <div class="tools">
        <Segments
          legend="This digit is"
          isLegendHidden
          options={ROLES}
          value={role.value}
          onChange={chooseRole}
        />
        <Tool icon={Eraser} label="Empty" onClick={() => write(null)} />
        <UndoRedo game={game} />
      </div>
    </>
  );
}
