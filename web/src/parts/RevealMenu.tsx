import type { Reveal } from "../engine/protocol.ts";
import { REVEALS } from "../saved/reveal.ts";

export function RevealMenu(props: { value: Reveal; onChange: (reveal: Reveal) => void }) {
  return (
    <label class="menu">
      <span>Show</span>
      <select
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Reveal)}
      >
        {REVEALS.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
