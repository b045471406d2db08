/** The engine's values. Their types are generated from Rust's, but for the few below. */

import type { Found, Placed, Subject } from "../../engine/pkg/engine.js";

export type * from "../../engine/pkg/engine.js";

export type Lattice = Placed["lattice"];
export type Role = Exclude<Subject, "layout">;
/** Rust's `Result`, with a clause for the user. */
export type Outcome<T> = { Ok: T } | { Err: string };

export interface Photo {
  picture: ImageBitmap;
  puzzles: Found[];
}
