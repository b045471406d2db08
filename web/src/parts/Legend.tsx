import type { Annotation } from "../engine/protocol.ts";
import { HIGHLIGHT_NAMES } from "../game/cells.ts";

/** Explains those of the board's styles that are in use. */
export function Legend(props: { cells: Annotation[]; sample: string; hasDoubtfulMarks: boolean }) {
  const { cells, sample, hasDoubtfulMarks } = props;
  const digits = [
    { style: "is-given", name: "printed", isUsed: cells.some(({ given }) => given) },
    { style: "is-entry", name: "yours", isUsed: cells.some(({ entry }) => entry) },
    { style: "is-answer", name: "answer", isUsed: cells.some(({ answer }) => answer) },
  ].filter(({ isUsed }) => isUsed);
  const highlights = [...new Set(cells.flatMap(({ highlight }) => highlight ?? []))];
  if (digits.length + highlights.length < 2 && !hasDoubtfulMarks) return null;
  // Each cell's label already says all of this to a screen reader.
  return (
    <ul class="legend" aria-hidden="true">
      {digits.map(({ style, name }) => (
        <li key={name}>
          <span class={style}>{sample}</span> {name}
        </li>
      ))}
      {highlights.map((highlight) => (
        <li key={highlight}>
          <span data-highlight={highlight} /> {HIGHLIGHT_NAMES[highlight]}
        </li>
      ))}
      {hasDoubtfulMarks && (
        <li>
          <span data-doubtful-marks /> marks hard to read
        </li>
      )}
    </ul>
  );
}
