/** The stored games. Nothing here replaces moves that it has not seen. */

import { type GameKey, read, type Transaction, write } from "./database.ts";
import type { History, SavedGame, Source, Summary } from "./record.ts";

export function keyOf({ source, place }: Summary): GameKey {
  return [source, place];
}

/** Every key that begins so, from this number on. An array sorts after any number. */
function under(start: (string | number)[], from = 0): IDBKeyRange {
  return IDBKeyRange.bound([...start, from], [...start, []]);
}

/** Newest first. */
export async function listGames(): Promise<Summary[]> {
  const all = await read((stores) => stores.objectStore("summaries").getAll());
  return all.sort((a, b) => b.time - a.time);
}

export function loadSource(id: string): Promise<Source | undefined> {
  return read((stores) => stores.objectStore("sources").get(id));
}

export function findSource(key: string): Promise<Source | undefined> {
  return read((stores) => stores.objectStore("sources").index("key").get(key));
}

async function get(stores: Transaction<"readonly"> | Transaction<"readwrite">, key: GameKey) {
  const summary = await stores.objectStore("summaries").get(key);
  const source = summary && (await stores.objectStore("sources").get(key[0]));
  if (!summary || !source) return undefined;
  return { source, summary, history: await stores.objectStore("steps").getAll(under(key)) };
}

export function loadGame(key: GameKey): Promise<SavedGame | undefined> {
  return read((stores) => get(stores, key));
}

/** `stored` is the history that is there now. Only the steps that differ from it are written. */
async function put(stores: Transaction<"readwrite">, game: SavedGame, stored: History) {
  const { source, summary, history } = game;
  const [sources, steps] = [stores.objectStore("sources"), stores.objectStore("steps")];
  if (!(await sources.getKey(source.id))) await sources.put(source);
  await stores.objectStore("summaries").put(summary);
  let index = 0;
  while (index < history.length && history[index] === stored[index]) index++;
  await steps.delete(under(keyOf(summary), index));
  for (const step of history.slice(index)) await steps.put(step, [...keyOf(summary), index++]);
}

/** Stores a game that was made from `base`. If another tab has moved since, returns its game instead. */
export function saveGame(game: SavedGame, base?: SavedGame): Promise<SavedGame | undefined> {
  const key = keyOf(game.summary);
  return write(async (stores) => {
    const stored = await stores.objectStore("summaries").get(key);
    if (stored && stored.revision !== base?.summary.revision) return get(stores, key);
    await put(stores, game, (stored && base?.history) ?? []);
  });
}

/** Its picture goes with the last game that needs it. Returns all that `mergeGame` needs to undo this. */
export function deleteGame(key: GameKey): Promise<SavedGame | undefined> {
  return write(async (stores) => {
    const [game, summaries] = [await get(stores, key), stores.objectStore("summaries")];
    await summaries.delete(key);
    await stores.objectStore("steps").delete(under(key));
    const others = await summaries.count(under([key[0]]));
    if (others === 0) await stores.objectStore("sources").delete(key[0]);
    return game;
  });
}

function leadsTo(earlier: History, later: History): boolean {
  return JSON.stringify(earlier) === JSON.stringify(later.slice(0, earlier.length));
}

/** Adds a game from elsewhere. Of two states of one game the later stays, or both if they have parted. */
export function mergeGame(game: SavedGame): Promise<void> {
  const merge = async (stores: Transaction<"readwrite">, game: SavedGame): Promise<void> => {
    const { source, summary, history } = game;
    const stored = await get(stores, keyOf(summary));
    if (stored && leadsTo(history, stored.history)) return;
    if (!stored || leadsTo(stored.history, history)) return put(stores, game, []);
    const id = `${source.id}~${summary.revision}`;
    const copy = { source: { ...source, id }, summary: { ...summary, source: id }, history };
    return merge(stores, copy);
  };
  return write((stores) => merge(stores, game));
}
