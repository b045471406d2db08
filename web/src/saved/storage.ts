/** Local storage, which may be blocked or full, and may hold anything. */

import * as v from "valibot";

const PREFIX = "sudolens.";

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Undefined if the value is missing, damaged, or in another version's form. */
export function load<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  return attempt(() => v.parse(schema, JSON.parse(localStorage.getItem(PREFIX + key) ?? "")));
}

/** Whether it was stored. */
export function store(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function keys(): string[] {
  const all = attempt(() => Object.keys(localStorage)) ?? [];
  return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
