import { useSignal, useSignalEffect } from "@preact/signals";
import { Eraser } from "lucide-preact";
import { tell } from "../app/messages.ts";
import type { Digit, Role } from "../engine/protocol.ts";
import { annotationOf } from "../game/cells.ts";
import { withContent } from "../game/edits.ts";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Crop } from "./Crop.tsx";
import { Keypad, Tool, Undo } from "./Keypad.tsx";
import { useKeys } from "./keys.ts";
import { Segments } from "./Segments.tsx";

const ROLES: { value: Role; label: string }[] = [
  { value: "given", label: "Printed" },
  { value: "entry", label: "Mine" },
];

export function CorrectDigits({ game, cursor, sources }: CorrectProps) {
  const role = useSignal<Role>("given");
  const annotations = game.annotations.value;
  const target = annotationOf(annotations, cursor.cell.value);
  const source = sources[game.focus.value];

  // The switch shows what the selected cell holds, and keeps its place over an empty one.
  useSignalEffect(() => {
    const cell = annotationOf(game.annotations.value, cursor.cell.value);
    if (cell?.given || cell?.entry) role.value = cell.given ? "given" : "entry";
  });

  const write = (digit: Digit | null) => {
    if (!target) return tell("Choose a cell first.");
    game.edit((edits) => withContent(edits, target.cell, role.value, digit));
  };
  const chooseRole = (chosen: Role) => {
    role.value = chosen;
    const digit = target?.given ?? target?.entry;
    if (digit) write(digit);
  };
  useKeys(game, write);

  return (
    <>
      <Keypad symbols={annotations.symbols} onDigit={write} />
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
        <Undo game={game} />
      </div>
    </>
  );
}
