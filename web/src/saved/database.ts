/** The IndexedDB database, and word of its changes between tabs. */

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Corrections } from "../engine/protocol.ts";
import type { Source, Summary } from "./record.ts";

export type GameKey = [source: string, place: number];

/** A move writes one summary and one step, however long its game or large its picture. */
interface Stores extends DBSchema {
  sources: { key: string; value: Source; indexes: { key: string } };
  summaries: { key: GameKey; value: Summary };
  steps: { key: [...GameKey, index: number]; value: Corrections[] };
}

const NAME = "sudolens";
const STORES: ["sources", "summaries", "steps"] = ["sources", "summaries", "steps"];
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<
  Stores,
  typeof STORES,
  Mode
>;

let connection: Promise<IDBPDatabase<Stores>> | undefined;

function disconnect(): void {
  connection?.then(
    (database) => database.close(),
    () => {},
  );
  connection = undefined;
}

/** After a failure the next call connects afresh, since Safari drops connections in the background. */
async function transact<Mode extends IDBTransactionMode, T>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  let transaction: Transaction<Mode> | undefined;
  try {
    connection ??= openDB<Stores>(NAME, 1, {
      upgrade(database) {
        database.createObjectStore("sources", { keyPath: "id" }).createIndex("key", "key");
        database.createObjectStore("summaries", { keyPath: ["source", "place"] });
        database.createObjectStore("steps");
      },
      blocking: disconnect,
      terminated: disconnect,
    });
    transaction = (await connection).transaction(STORES, mode);
    return (await Promise.all([work(transaction), transaction.done]))[0];
  } catch (error) {
    try {
      transaction?.abort();
    } catch {
      // It has aborted already.
    }
    disconnect();
    throw error;
  }
}

export function read<T>(work: (transaction: Transaction<"readonly">) => Promise<T>): Promise<T> {
  return transact("readonly", work);
}

const tabs = new BroadcastChannel(NAME);

/** All of the work is stored, or none. */
export async function write<T>(
  work: (transaction: Transaction<"readwrite">) => Promise<T>,
): Promise<T> {
  const result = await transact("readwrite", work);
  tabs.postMessage(null);
  tabs.dispatchEvent(new Event("written"));
  return result;
}

/** Calls back whenever another tab may have written, until the result is called. */
export function followTabs(onChange: () => void): () => void {
  const listening = new AbortController();
  tabs.addEventListener("message", onChange, listening);
  // A tab that is frozen in the background hears nothing.
  document.addEventListener("visibilitychange", () => document.hidden || onChange(), listening);
  return () => listening.abort();
}

/** The same for this tab. */
export function followWrites(onChange: () => void): () => void {
  tabs.addEventListener("written", onChange);
  return () => tabs.removeEventListener("written", onChange);
}
