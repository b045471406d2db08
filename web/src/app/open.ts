/** The ways in which a puzzle arrives, each ending on a screen. */

import { withEngine } from "../engine/client.ts";
import type { Photo, Point } from "../engine/protocol.ts";
import { Game } from "../game/game.ts";
import { Page } from "../game/page.ts";
import type { Saved } from "../saved/record.ts";
import { tell } from "./messages.ts";
import { Refusal, type Screen, showAfter } from "./navigation.ts";

const MEGABYTE = 1_000_000;
/** Twice the size of a 200-megapixel JPEG. */
const MAX_FILE_BYTES = 100 * MEGABYTE;
/** Thousands of puzzles. Only the first is opened anyway. */
const MAX_TEXT_BYTES = MEGABYTE;

const READING = "Reading the picture…";
const OPENING = "Opening the puzzle…";

export function openFile(file: File): void {
  showAfter(READING, () => fileScreen(file));
}

export function openSample(address: string): void {
  showAfter(READING, async () => {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw new Error("The sample could not be loaded. Check your connection.");
    return fileScreen(new File([await response.blob()], "The sample"));
  });
}

export function openCameraFrame(): void {
  showAfter(READING, async () => photoScreen(await withEngine((engine) => engine.keepFrame())));
}

export function openWithin(picture: ImageBitmap, corners: Point[]): void {
  showAfter(READING, async () => {
    const outcome = await withEngine(async (engine) => engine.scanWithin(picture, corners));
    if ("Err" in outcome) throw new Refusal(`That could not be read: ${outcome.Err}.`);
    return photoScreen({ picture, puzzles: outcome.Ok });
  });
}

export function openOnPage(page: Page, index: number): void {
  showAfter(OPENING, async () => ({ name: "puzzle", game: await page.game(index), page }));
}

export function openText(text: string): void {
  showAfter(OPENING, () => textScreen(new Blob([text]), "That text is not a sudoku"));
}

export function openLink(text: string): void {
  showAfter(OPENING, () => textScreen(new Blob([text]), "This link's puzzle is damaged"));
}

export function openSaved(saved: Saved): void {
  showAfter(OPENING, async () => ({ name: "puzzle", game: await Game.resume(saved) }));
}

async function fileScreen(file: File): Promise<Screen> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Refusal(`${file.name} is over ${MAX_FILE_BYTES / MEGABYTE} MB. Try a smaller copy.`);
  }
  const photo = await withEngine((engine) => engine.scan(file));
  if (photo) return photoScreen(photo);
  if (file.type.startsWith("text/")) return textScreen(file, `${file.name} is not a sudoku`);
  // Puzzle collections have endings that browsers do not know, so they are tried as text too.
  return textScreen(file, "").catch((error: unknown) => {
    if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
    throw new Refusal(
      `${file.name} is not a picture that this browser can open. Try a JPEG, a PNG or a screenshot.`,
    );
  });
}

async function photoScreen(photo: Photo): Promise<Screen> {
  if (photo.puzzles.length === 0)
    return { name: "corners", picture: photo.picture, isUnread: true };
  const page = new Page(photo);
  return { name: "puzzle", game: await page.game(0), page };
}

/** Takes bytes, since the library works out the encoding. */
export async function textScreen(text: Blob, refusal: string): Promise<Screen> {
  if (text.size > MAX_TEXT_BYTES) {
    throw new Refusal(`${refusal}: it is over ${MAX_TEXT_BYTES / MEGABYTE} MB.`);
  }
  const bytes = new Uint8Array(await text.arrayBuffer());
  const outcome = await withEngine(async (engine) => engine.parse(bytes));
  if ("Err" in outcome) throw new Refusal(`${refusal}: ${outcome.Err}.`);
  const game = await Game.start(outcome.Ok.puzzle, null);
  if (outcome.Ok.has_more) tell("There are several puzzles in that text. This is the first.");
  return { name: "puzzle", game };
}
