/** The engine's thread. Bad input is an answer here: whatever is thrown counts as a crash. */

import { expose, transfer } from "comlink";
import init, { Engine, parse, rate } from "../../engine/pkg/engine.js";
import address from "../../engine/pkg/engine_bg.wasm?url";
import { Pixels } from "./pixels.ts";
import type {
  Corrections,
  Found,
  Frame,
  Lesson,
  Move,
  Outcome,
  Parsed,
  Photo,
  Point,
  Position,
  Puzzle,
  Rating,
  Reveal,
  View,
} from "./protocol.ts";

/** More pixels add nothing to a reading, and iOS refuses a canvas of over 16.7 million. */
const PHOTO_AREA = 4096 * 3072;
/** A camera may give more than it was asked for, and the frame rate would pay for it. */
const FRAME_AREA = 1280 * 960;

/** So many frames after a grid was last seen, Keep is still meant for it. */
const KEEP_WITHIN = 45;

const photos = new Pixels(PHOTO_AREA);
const frames = new Pixels(FRAME_AREA);
let engine: Engine;
/** The frame of `engine.last_seen`, and how many have come since. */
let lastSeen: { pixels: ImageData; age: number } | undefined;

function rgba({ data, width, height }: ImageData): [Uint8Array, number, number] {
  return [new Uint8Array(data.buffer), width, height];
}

function photoOf(picture: ImageBitmap, puzzles: Found[]): Photo {
  return transfer({ picture, puzzles }, [picture]);
}

function track(pixels: ImageData, reveal: Reveal): Frame {
  const frame = engine.track(...rgba(pixels), JSON.stringify(reveal));
  if (engine.is_in_sight()) lastSeen = { pixels, age: 0 };
  else if (lastSeen && ++lastSeen.age > KEEP_WITHIN) lastSeen = undefined;
  return JSON.parse(frame);
}

/** A frame and the puzzles that lie in that very frame. */
function kept(pixels: ImageData): [ImageData, Found[]] {
  track(pixels, "none");
  const recent = lastSeen?.pixels;
  if (recent !== pixels) {
    const puzzles: Found[] = JSON.parse(engine.scan(...rgba(pixels)));
    if (!recent || puzzles.some(({ puzzle }) => puzzle.trust === "vouched"))
      return [pixels, puzzles];
  }
  return [recent, JSON.parse(engine.last_seen())];
}

const api = {
  async load(): Promise<void> {
    await init({ module_or_path: address });
    engine = new Engine();
  },

  /** Null if the browser cannot decode the file. It applies EXIF rotation. */
  async scan(file: Blob): Promise<Photo | null> {
    const picture = await createImageBitmap(file).catch(() => null);
    if (!picture) return null;
    const puzzles = JSON.parse(engine.scan(...rgba(photos.read(picture))));
    return photoOf(photos.take(), puzzles);
  },

  scanWithin(picture: ImageBitmap, corners: Point[]): Outcome<Found[]> {
    return JSON.parse(engine.scan_within(...rgba(photos.read(picture)), JSON.stringify(corners)));
  },

  startTracking(): void {
    lastSeen = undefined;
    engine.start_tracking();
  },

  track: (frame: ImageBitmap, reveal: Reveal): Frame => track(frames.read(frame), reveal),

  /** The frame on screen or, if the grid has just blurred or left it, the last one that had it. */
  async keepFrame(frame: ImageBitmap): Promise<Photo> {
    const [pixels, puzzles] = kept(frames.read(frame));
    return photoOf(await createImageBitmap(pixels), puzzles);
  },

  parse: (text: Uint8Array): Outcome<Parsed> => JSON.parse(parse(text)),

  view(position: Position, focus: number, reveal: Reveal): View {
    return JSON.parse(engine.view(JSON.stringify(position), focus, JSON.stringify(reveal)));
  },

  lesson(position: Position, focus: number): Lesson | null {
    return JSON.parse(engine.lesson(JSON.stringify(position), focus));
  },

  play(position: Position, focus: number, move: Move): Corrections[] {
    return JSON.parse(engine.play(JSON.stringify(position), focus, JSON.stringify(move)));
  },

  rate: (puzzle: Puzzle): Rating | null => JSON.parse(rate(JSON.stringify(puzzle))),
};

export type EngineApi = typeof api;
expose(api);
