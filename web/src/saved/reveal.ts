import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Reveal } from "../engine/protocol.ts";
import { load, store } from "./storage.ts";

/** Each shows less than the one before. */
export const REVEALS = [
  { value: "solution", label: "Solution" },
  { value: "hint", label: "A hint" },
  { value: "mistakes", label: "Mistakes" },
  { value: "none", label: "Nothing" },
] as const satisfies { value: Reveal; label: string }[];

const KEY = "reveal";

/** How much of the answer the user wants to see. */
export const reveal = signal<Reveal>(
  load(KEY, v.picklist(REVEALS.map(({ value }) => value))) ?? "solution",
);

export function chooseReveal(choice: Reveal): void {
  reveal.value = choice;
  store(KEY, choice);
}

export function lesser(one: Reveal, other: Reveal): Reveal {
  return REVEALS.findLast(({ value }) => value === one || value === other)?.value ?? one;
}
