import { LayoutGrid, SquareX } from "lucide-preact";
import type { CorrectProps } from "./CorrectPanel.tsx";
import { Tool, UndoRedo } from "./Keypad.tsx";

const WINDOKU_SIZE = 9;

export function CorrectRules({ game }: CorrectProps) {
  const { rules, size } = game.annotations.value.layout;
  const toggle = (rule: "diagonal" | "windoku") => ({
    isPressed: rules.includes(rule),
    onClick: () => game.correctLayout(() => ({ [rule]: !rules.includes(rule) })),
  });
  return (
    <>
      <p class="guide">Switch a rule on only if the page shows it or names it.</p>
      <div class="tools">
        <Tool icon={SquareX} label="Diagonal" {...toggle("diagonal")} />
        {size === WINDOKU_SIZE && <Tool icon={LayoutGrid} label="Windoku" {...toggle("windoku")} />}
        <UndoRedo game={game} />
      </div>
    </>
  );
}
