// What the page's scripts share. The data is as the Rust types of the same names serialise it.

/** Row by row, a character to a cell. */
type Grid = string;

interface Board {
  size: number;
  symbols: string[];
  keys: string;
  rules: string[];
  lines: number[];
  sums: Record<string, number>;
  names?: string[];
  givens: Grid;
  entries: Grid;
  answers: Grid;
  highlights: Record<string, string>;
  alternatives: Alternative[];
}

interface Alternative {
  cell: string;
  digit: number | null;
  probability: number;
}

/** A report's heads have a `link` and an `index`, and those of a review the rest. */
interface Head {
  title: string;
  group: string;
  link?: string;
  index?: number;
  id?: string;
  outcome?: "edited" | "confirmed" | "discarded";
  is_open?: boolean;
}

/** A `Body`, and in a review all of a `Case`. */
interface Case {
  headline: string;
  is_good: boolean;
  caption?: string;
  remarks: string[];
  board?: Board;
  play?: string;
  jpeg?: string;
  version?: number;
  original?: string;
  whole?: [width: number, height: number];
  editing?: Editing;
  obstacle?: string;
}

interface Editing {
  verdict: string;
  is_proper: boolean;
  stated: string[];
  entries: string[];
  takes_entries: boolean;
  takes_layout: boolean;
}

type Edit =
  | { do: "write"; cell: string; digit: number | null; is_entry: boolean }
  | { do: "sum"; cell: string; sum: number }
  | { do: "join_cage" | "join_region"; cell: string; other: string }
  | { do: "diagonal" | "windoku"; holds: boolean }
  | { do: "corners"; corners: number[][] }
  | { do: "drop_cages" | "boxes" | "confirm" | "discard" | "undo" };

interface Answer {
  heads: Head[];
  changes: number;
  case?: Case;
  is_stale: boolean;
  changed: string[];
  remarks: string[];
}

/** Gives the heads of all cases, and the body of one. */
interface Source {
  heads(): Head[] | Promise<Head[]>;
  body(head: Head): Case | Promise<Case>;
}

/** What a served page adds. */
interface Editor {
  opened(): void;
  actionFor(key: string): Action | undefined;
  pick(cell: number): unknown;
  choose(cell: number, digit: number | null): unknown;
  marks(cell: number, highlight?: string): string[];
  picture(): Node | undefined;
  decisions(): Node[];
  controls(): Node[];
}

/** It is told whether the case that it was meant for is still in view. */
type Action = (isMeant?: boolean) => unknown;

/** What waits for more input. */
type Mode = "cage" | "region" | "sum" | null;

interface Page {
  source: Source;
  editor?: Editor;
  heads: Head[];
  /** Those that pass the filters, and the place among them of the case in view. */
  matching: Head[];
  place: number;
  group: string;
  shown?: Case;
}

interface Cursor {
  cell: number;
  isEntry: boolean;
  mode: Mode;
  sum: string;
  /** The cells that got an entry since the case was opened. */
  entries: Set<string>;
  /** Those that the last edit changed, though it was about another. */
  changed: string[];
  corners: Corners;
}

type Tags = HTMLElementTagNameMap;
type Properties<Tag extends keyof Tags> = Partial<Omit<Tags[Tag], "style">> & { style?: string };
