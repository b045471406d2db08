import type { Reveal } from "../engine/protocol.ts";
import { chooseReveal, REVEALS, reveal } from "../saved/reveal.ts";

export function RevealMenu() {
  return (
    <label class="menu">
      <span>Show</span>
      <select
        value={reveal.value}
        onChange={(event) => chooseReveal(event.currentTarget.value as Reveal)}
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
