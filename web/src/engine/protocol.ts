/** The engine's values as JSON. They are defined, and explained, in ../../engine/src. */

/** Such as "r3c4". */
export type Cell = string;
/** A value from 1 up. `Annotations.symbols` says how each is printed. */
export type Digit = number;
export type Point = [x: number, y: number];
/** The crossings of a grid's lines in its picture, by row and then by column. */
export type Lattice = Point[][];
export type Reveal = "solution" | "hint" | "mistakes" | "none";
export type Role = "given" | "entry";
export type Highlight = "doubtful" | "corrected" | "reason" | "hint" | "conflict" | "mistake";
export type Outcome<T> = { Ok: T } | { Err: string };

export type Rule = "diagonal" | "windoku" | "jigsaw" | "killer" | "samurai";

export interface Cage {
  sum: number;
  cells: Cell[];
}

export interface Layout {
  size: number;
  /** One character for each digit, with A to G for 10 to 16. */
  symbols: string;
  rules: Rule[];
  /** A letter for each cell, row by row. */
  regions: string;
  cages: Cage[];
}

export interface Annotation {
  cell: Cell;
  given: Digit | null;
  entry: Digit | null;
  answer: Digit | null;
  highlight: Highlight | null;
  layout_highlight: Highlight | null;
  sum: number | null;
}

export interface Annotations {
  size: number;
  layout: Layout;
  symbols: string[];
  is_solved: boolean;
  cells: Annotation[];
  candidates: Candidate[];
  eliminations: Candidate[];
  links: Link[];
}

export interface Kept {
  layout: Layout;
  givens: string;
  entries: string;
  doubtful: Cell[];
  doubtful_layout: Cell[];
  has_unknown_rules: boolean;
  vouched: boolean;
}

export interface Placed {
  lattice: Lattice;
  inked: boolean[];
}

export interface Found {
  grids: Placed[];
  puzzle: Kept[];
}

export interface Photo {
  picture: ImageBitmap;
  puzzles: Found[];
}

export interface Frame {
  width: number;
  height: number;
  grids: (Placed & { annotations: Annotations })[];
  name: string | null;
  advice: string;
}

export interface Parsed {
  puzzle: Kept[];
  has_more: boolean;
}

export interface Corrections {
  set: Record<Cell, Digit | null>;
  enter: Record<Cell, Digit | null>;
  confirm: boolean;
  regions?: string;
  cages?: Cage[];
  diagonal?: boolean;
  windoku?: boolean;
}

export interface Position {
  puzzle: Kept[];
  place: number | null;
  corrections: Corrections[];
  focus: number;
}

export interface Doubt {
  grid: number;
  cell: Cell;
  about: Role | "layout";
  rivals: (Digit | null)[];
}

export interface GridView {
  annotations: Annotations;
  offset: [row: number, column: number];
}

export interface Shared {
  text: string;
  fragment: string | null;
}

export interface View {
  grids: GridView[];
  name: string | null;
  headline: string;
  remarks: string[];
  progress: string[];
  advice: string[];
  doubts: Doubt[];
  is_solved: boolean;
  is_finished: boolean;
  kept: Kept[];
  shared: Shared;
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

export interface Lesson {
  grid: number;
  slides: Slide[];
}

export interface Rating {
  rating: number;
  difficulty: string;
}
