/** The page's side of the engine. A worker that fails is dropped, and the next call starts one. */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import type { EngineApi } from "./worker.ts";

const NOT_LOADED = "The scanner could not be loaded. Check your connection.";
const CRASHED = "The scanner stopped unexpectedly. It restarts when you try again.";

/** Its message is for the user. */
export class EngineError extends Error {}

export const engineState = signal<"loading" | "ready" | "stopped">("loading");

type Call<T> = (engine: Remote<EngineApi>) => Promise<T>;

class Connection {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #engine = wrap<EngineApi>(this.#worker);
  readonly #waiting = new Set<(error: EngineError) => void>();
  readonly #loaded = this.#engine.load().then(() => {
    engineState.value = "ready";
  });

  constructor() {
    engineState.value = "loading";
    this.#worker.onerror = (event) => this.#stop(event);
  }

  run<T>(call: Call<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#loaded
        .then(() => call(this.#engine))
        .then(resolve, (cause) => this.#stop(cause))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** After a trap the engine's memory cannot be trusted, so nothing of it is used again. */
  #stop(cause: unknown): void {
    if (connection !== this) return;
    const error = new EngineError(engineState.peek() === "ready" ? CRASHED : NOT_LOADED, { cause });
    connection = undefined;
    engineState.value = "stopped";
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(error);
  }
}

let connection: Connection | undefined;

/** Calls the engine once it is loaded. Fails only with an `EngineError`. */
export function withEngine<T>(call: Call<T>): Promise<T> {
  connection ??= new Connection();
  return connection.run(call);
}

/** Loads the engine ahead of need. A failure shows in `engineState`. */
export function warmUp(): Promise<void> {
  return withEngine(async () => {}).catch(() => {});
}
