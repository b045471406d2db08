/** The engine's values as JSON. They are defined, and explained, in ../../engine/src. */

/** Such as "r3c4". */
export type Cell = string;
export type Digit = number;
export type Point = [x: number, y: number];
/** The crossings of a grid's lines in its picture, by row and then by column. */
export type Lattice = Point[][];
export type Reveal = "solution" | "hint" | "mistakes" | "none";
export type Role = "given" | "entry";
export type Highlight = "doubtful" | "corrected" | "reason" | "hint" | "conflict" | "mistake";
export type Outcome<T> = { Ok: T } | { Err: string };

export interface Annotation {
  cell: Cell;
  given: Digit | null;
  entry: Digit | null;
  answer: Digit | null;
  highlight: Highlight | null;
}

export interface Annotations {
  size: number;
  is_solved: boolean;
  cells: Annotation[];
  candidates: Candidate[];
  eliminations: Candidate[];
  links: Link[];
}

export interface Kept {
  givens: string;
  entries: string;
  doubtful: Cell[];
  vouched: boolean;
}

export interface Placed {
  lattice: Lattice;
  inked: boolean[];
}

export interface Found extends Placed {
  puzzle: Kept;
}

export interface Photo {
  picture: ImageBitmap;
  grids: Found[];
}

export interface Frame {
  width: number;
  height: number;
  grids: (Placed & { annotations: Annotations })[];
  advice: string;
}

export interface Parsed {
  puzzle: Kept;
  has_more: boolean;
}

export interface Corrections {
  set: Record<Cell, Digit | null>;
  enter: Record<Cell, Digit | null>;
  confirm: boolean;
}

export interface Position {
  puzzle: Kept;
  grid: number | null;
  corrections: Corrections;
}

export interface Doubt {
  cell: Cell;
  role: Role;
  rivals: (Digit | null)[];
}

export interface View {
  annotations: Annotations;
  headline: string;
  remarks: string[];
  progress: string | null;
  advice: string | null;
  doubts: Doubt[];
  is_finished: boolean;
  kept: Kept;
}

export interface Candidate {
  cell: Cell;
  digit: Digit;
}

/** A digit in one cell, or somewhere in a few. */
export interface Node {
  digit: Digit;
  cells: Cell[];
}

export interface Link {
  from: Node;
  to: Node;
  strong: boolean;
}

export interface Slide {
  title: string;
  text: string;
  annotations: Annotations;
  action: { cell: Cell; digit: Digit | null } | null;
}

export interface Rating {
  rating: number;
  difficulty: string;
}
