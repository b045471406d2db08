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

const photos = new Pixels(PHOTO_AREA);
const frames = new Pixels(FRAME_AREA);
let engine: Engine;

function photoOf(pixels: Pixels, puzzles: Found[]): Photo {
  const picture = pixels.take();
  return transfer({ picture, puzzles }, [picture]);
}

const api = {
  async load(): Promise<void> {
    await init({ module_or_path: address });
    engine = new Engine();
  },

  /** Null if the browser cannot decode the file. It applies EXIF rotation. */
  async scan(file: Blob): Promise<Photo | null> {
    const picture = await createImageBitmap(file).catch(() => null);
    return picture && photoOf(photos, JSON.parse(engine.scan(...photos.read(picture))));
  },

  scanWithin(picture: ImageBitmap, corners: Point[]): Outcome<Found[]> {
    return JSON.parse(engine.scan_within(...photos.read(picture), JSON.stringify(corners)));
  },

  startTracking: (): void => engine.start_tracking(),

  track(frame: ImageBitmap, reveal: Reveal): Frame {
    return JSON.parse(engine.track(...frames.read(frame), JSON.stringify(reveal)));
  },

  /** The last frame, with what all the frames so far have shown of its puzzles. */
  keepFrame: (): Photo => photoOf(frames, JSON.parse(engine.keep_frame())),

  parse: (text: Uint8Array): Outcome<Parsed> => JSON.parse(parse(text)),

  view(position: Position, reveal: Reveal): View {
    return JSON.parse(engine.view(JSON.stringify(position), JSON.stringify(reveal)));
  },

  lesson(position: Position): Lesson | null {
    return JSON.parse(engine.lesson(JSON.stringify(position)));
  },

  confirm(position: Position): Corrections[] {
    return JSON.parse(engine.confirm(JSON.stringify(position)));
  },

  rate: (puzzle: Puzzle): Rating | null => JSON.parse(rate(JSON.stringify(puzzle))),
};

export type EngineApi = typeof api;
expose(api);
