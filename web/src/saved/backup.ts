/** Every game in one file: a line of JSON that counts them, and then a line for each. */

import * as v from "valibot";
import { keyOf, listGames, loadGame, mergeGame } from "./games.ts";
import { SAVED_GAME, type SavedGame } from "./record.ts";

const FORMAT = "sudolens games";
const HEAD = v.object({ format: v.literal(FORMAT), version: v.literal(1), games: v.number() });

export async function backup(): Promise<File> {
  const lines: Blob[] = [];
  for (const summary of await listGames()) {
    const game = await loadGame(keyOf(summary));
    if (game) lines.push(new Blob([JSON.stringify(game, packed), "\n"]));
  }
  const head = JSON.stringify({ format: FORMAT, version: 1, games: lines.length });
  const name = `sudolens-${new Date().toISOString().slice(0, 10)}.jsonl`;
  return new File([head, "\n", ...lines], name, { type: "application/jsonl" });
}

export async function isBackup(file: Blob): Promise<boolean> {
  const start = await file.slice(0, 100).text();
  return start.includes(`"${FORMAT}"`);
}

/** Adds a backup's games to those that are here. Null if it is of a version that is not known. */
export async function restore(file: Blob): Promise<{ restored: number; lost: number } | null> {
  const lines = linesOf(file);
  const head = parsed(HEAD, (await lines.next()).value ?? "");
  if (!head) return null;
  let restored = 0;
  for await (const line of lines) {
    const game: SavedGame | undefined = parsed(SAVED_GAME, line);
    if (!game) continue;
    await mergeGame(game);
    restored++;
  }
  return { restored, lost: Math.max(0, head.games - restored) };
}

function parsed<T>(schema: v.GenericSchema<unknown, T>, line: string): T | undefined {
  try {
    return v.parse(schema, JSON.parse(line, unpacked));
  } catch {
    return undefined;
  }
}

function packed(_: string, value: unknown): unknown {
  if (!(value instanceof ArrayBuffer)) return value;
  return btoa(Array.from(new Uint8Array(value), (byte) => String.fromCharCode(byte)).join(""));
}

function unpacked(name: string, value: unknown): unknown {
  if (name !== "jpeg") return value;
  return Uint8Array.from(atob(`${value}`), (byte) => byte.charCodeAt(0)).buffer;
}

/** A backup may be larger than the longest string. */
async function* linesOf(file: Blob): AsyncGenerator<string, undefined> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  yield rest;
}
