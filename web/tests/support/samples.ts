import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "../../src/engine/protocol.ts";

export interface Label {
  file: string;
  grids: (Layout & { givens: string; entries?: string; solution: string })[];
}

const SAMPLES = join(import.meta.dirname, "../../../samples");

export function labelsIn(folder: string): Label[] {
  const lines = readFileSync(join(folder, "labels.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** One of the project's sample pictures, and what a grid in it holds. */
export function sample(file: string, grid = 0) {
  const label = labelsIn(SAMPLES).find((label) => label.file === file)?.grids[grid];
  if (!label) throw new Error(`${file} has no grid ${grid}`);
  return { path: join(SAMPLES, file), ...label };
}

/** The sample of a variant, with its grids: one, or a samurai's five. */
export function variant(name: string) {
  const [folder, file] = [join(SAMPLES, "variants"), `${name}.jpg`];
  const grids = labelsIn(folder).find((label) => label.file === file)?.grids ?? [];
  const [first] = grids;
  if (!first) throw new Error(`${file} has no grid`);
  return { path: join(folder, file), grids, first };
}

/** Grids as JSON Lines, without their solutions. */
export function asText(...grids: Label["grids"]): string {
  return grids.map(({ solution: _, ...grid }) => JSON.stringify(grid)).join("\n");
}

/** A grid of numbers as the board shows it, with 10 to 16 in full. */
export function inNumbers(grid: string): string {
  return grid.replace(/[A-G]/g, (letter) => `${Number.parseInt(letter, 36)}`);
}

export const EASY = {
  givens: "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
  solution: "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
};

/** The grid with one cell changed. Cells count row by row from 0. */
export function changed(grid: string, index: number, content: string): string {
  return grid.slice(0, index) + content + grid.slice(index + 1);
}

/** No cell of it can be filled before some candidates are ruled out. */
export const STUCK =
  "6..489152..571.43..4.53...77..64358145.29........57...21.364..5...9.......4...6..";

const BOXES = ["aaabbbccc", "dddeeefff", "ggghhhiii"].map((row) => row.repeat(3)).join("");

/** A game as the first release stored it. */
export function version2(id: string, grid: object = {}, notes: object = {}) {
  const whole = {
    layout: { size: 9, symbols: "123456789", rules: [], regions: BOXES, cages: [] },
    givens: EASY.givens,
    entries: ".".repeat(81),
    doubtful: [],
    doubtful_layout: [],
    has_unknown_rules: false,
    vouched: true,
    ...grid,
  };
  return {
    version: 2,
    id,
    time: 1_700_000_000_000,
    name: null,
    puzzle: [whole],
    notes: [notes],
    finished: false,
  };
}
