const PRINTED = ["4.3", ".6.", "5.."];
const ANSWERED = [".2.", "8.9", ".71"];

/** A box of a puzzle in a viewfinder, with the answer filled in. */
export function Illustration() {
  return (
    <svg class="illustration" viewBox="0 0 160 160" aria-hidden="true">
      <g transform="rotate(-6 80 80) translate(26 26)">
        <rect width="108" height="108" rx="3" />
        <path d="M36 0v108M72 0v108M0 36h108M0 72h108" />
        <g class="is-given">{digits(PRINTED)}</g>
        <g class="is-answer">{digits(ANSWERED)}</g>
      </g>
      <path
        class="viewfinder"
        d="M4 30V14A10 10 0 0 1 14 4h16M130 4h16a10 10 0 0 1 10 10v16M156 130v16a10 10 0 0 1-10 10h-16M30 156H14a10 10 0 0 1-10-10v-16"
      />
    </svg>
  );
}

function digits(rows: string[]) {
  return rows.map((row, y) => (
    <text key={row} x="18 54 90" y={36 * y + 26.5}>
      {row.replaceAll(".", "\u00a0")}
    </text>
  ));
}
