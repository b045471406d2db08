import { Check } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Cursor, Part } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import { CorrectCages } from "./CorrectCages.tsx";
import { CorrectDigits } from "./CorrectDigits.tsx";
import { CorrectRegions } from "./CorrectRegions.tsx";
import { CorrectRules } from "./CorrectRules.tsx";
import type { Source } from "./Crop.tsx";
import { Question } from "./Question.tsx";
import { Segments } from "./Segments.tsx";
import "../style/correct.css";

const TOOLS = {
  digits: CorrectDigits,
  regions: CorrectRegions,
  cages: CorrectCages,
  rules: CorrectRules,
};
const PARTS: { value: Part; label: string }[] = [
  { value: "digits", label: "Digits" },
  { value: "regions", label: "Regions" },
  { value: "cages", label: "Cages" },
  { value: "rules", label: "Rules" },
];

export interface CorrectProps {
  game: Game;
  cursor: Cursor;
  /** By grid, if the picture is at hand. */
  sources: Source[];
  /** To be called when what was pressed is about to go, and the focus would go with it. */
  holdFocus: () => void;
}

/** Where the user says what the page really holds. */
export function CorrectPanel(props: Omit<CorrectProps, "holdFocus">) {
  const { game, cursor } = props;
  const panel = useRef<HTMLDivElement>(null);
  const holdFocus = () => panel.current?.focus({ preventScroll: true });
  const Tools = TOOLS[cursor.part.value];
  const { layout } = game.annotations.value;
  const isSamurai = layout.rules.includes("samurai");
  const isConfirmed = game.isConfirmed.value;
  const what = game.view.value.name && !isSamurai ? "digits and layout" : "the printed digits";

  return (
    <div ref={panel} class="panel" tabIndex={-1}>
      {!cursor.draft.value && <Question {...props} holdFocus={holdFocus} />}
      <Tools {...props} holdFocus={holdFocus} />
      {!isSamurai && (
        <Segments
          legend="What to correct"
          isLegendHidden
          options={PARTS}
          value={cursor.part.value}
          onChange={(part) => cursor.workOn(part)}
        />
      )}
      <button
        type="button"
        class="secondary"
        aria-disabled={isConfirmed}
        onClick={() => isConfirmed || game.play({ kind: "confirm" })}
      >
        <Check />
        {isConfirmed ? "Confirmed" : `Confirm ${what}`}
      </button>
    </div>
  );
}
