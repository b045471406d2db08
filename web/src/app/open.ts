/** The ways in which a puzzle arrives, each ending on a screen. */

import { transfer } from "comlink";
import { withEngine } from "../engine/client.ts";
import type { Photo, Point, Reveal } from "../engine/protocol.ts";
import { Page } from "../game/page.ts";
import { isBackup, restore } from "../saved/backup.ts";
import { clearShared, findShared } from "../saved/inbox.ts";
import { puzzleInLink } from "../saved/link.ts";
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
  showAfter(READING, async () => ((await isBackup(file)) ? restored(file) : fileScreen(file)));
}

export function openSample(address: string): void {
  showAfter(READING, async () => {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw new Error("The sample could not be loaded. Check your connection.");
    return fileScreen(new File([await response.blob()], "The sample"));
  });
}

export function openCameraFrame(video: HTMLVideoElement): void {
  showAfter(READING, async () => {
    const frame = await createImageBitmap(video);
    return photoScreen(await withEngine((engine) => engine.keepFrame(transfer(frame, [frame]))));
  });
}

/** What handles in the wrong place make of a picture is not stored, unless the user insists. */
export function openWithin(picture: ImageBitmap, corners: Point[]): void {
  showAfter(READING, async () => {
    const outcome = await withEngine(async (engine) => engine.scanWithin(picture, corners));
    if ("Err" in outcome) throw new Refusal(`That could not be read: ${outcome.Err}.`);
    const open = () => photoScreen({ picture, puzzles: outcome.Ok });
    if (outcome.Ok.every(({ puzzle }) => puzzle.trust === "vouched")) return open();
    throw new Refusal("It does not solve, so the corners may be off.", {
      label: "Open it anyway",
      run: () => showAfter(OPENING, open),
    });
  });
}

export function openText(text: string): void {
  showAfter(OPENING, () => textScreen(new Blob([text]), "That text is not a sudoku"));
}

export function openLink(text: string): void {
  showAfter(OPENING, () => linkScreen(text));
}

/** Whoever shares a picture from another app is stuck in it, so it opens on a nudge. */
export function openShared(): void {
  const screenOf = async (shared?: File | string): Promise<Screen> => {
    if (!shared) throw new Refusal("Nothing arrived. Share the picture again.");
    if (shared instanceof File) return fileScreen(shared, "none");
    return textScreen(new Blob([shared]), "That text is not a sudoku", "none");
  };
  showAfter(READING, async () => {
    const next = await screenOf(await findShared()).catch(async (error: unknown) => {
      // After any other failure, Try again needs it.
      if (error instanceof Refusal) await clearShared();
      throw error;
    });
    await clearShared();
    if (next.name === "puzzle" && next.game.isOpen.peek()) await next.game.askForHint();
    return next;
  });
}

/** A stored puzzle, or without a `place` its whole page. */
export function openSaved(source: string, place?: number): void {
  showAfter(OPENING, async () => {
    const page = await Page.load(source);
    if (!page) return { name: "home" };
    if (place === undefined) return { name: "page", page };
    return { name: "puzzle", page, game: await page.game(place) };
  });
}

async function restored(file: File): Promise<null> {
  const outcome = await restore(file).catch((cause: unknown) => {
    throw new Error("This browser's storage is full or blocked, so puzzles are missing.", {
      cause,
    });
  });
  if (!outcome) throw new Refusal(`${file.name} is damaged, or from a newer version of sudolens.`);
  const puzzles = (count: number) => (count === 1 ? "1 puzzle" : `${count} puzzles`);
  const done = `Restored ${puzzles(outcome.restored)}.`;
  if (outcome.lost > 0) {
    throw new Refusal(
      `${done} ${file.name} is cut short or damaged, and lacks ${puzzles(outcome.lost)}.`,
    );
  }
  tell(done);
  return null;
}

async function fileScreen(file: File, most: Reveal = "solution"): Promise<Screen> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Refusal(`${file.name} is over ${MAX_FILE_BYTES / MEGABYTE} MB. Try a smaller copy.`);
  }
  const photo = await withEngine((engine) => engine.scan(file));
  if (photo) return photoScreen(photo, most);
  if (file.type.startsWith("text/")) return textScreen(file, `${file.name} is not a sudoku`, most);
  // Puzzle collections have endings that browsers do not know, so they are tried as text too.
  return textScreen(file, "", most).catch((error: unknown) => {
    if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
    throw new Refusal(
      `${file.name} is not a picture that this browser can open. Try a JPEG, a PNG or a screenshot.`,
    );
  });
}

async function photoScreen(photo: Photo, most: Reveal = "solution"): Promise<Screen> {
  if (photo.puzzles.length === 0)
    return { name: "corners", picture: photo.picture, isUnread: true };
  return firstPuzzle(await Page.of(photo.puzzles, photo.picture), most);
}

/** The reader's own words are about files and spreadsheets, and no help with a link. */
function linkScreen(text: string): Promise<Screen> {
  return textScreen(new Blob([text]), "", "none").catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal("This link is cut short or altered. Ask for it again.");
  });
}

/** Takes bytes, since the library works out the encoding. */
export async function textScreen(
  text: Blob,
  refusal: string,
  most: Reveal = "solution",
): Promise<Screen> {
  if (text.size > MAX_TEXT_BYTES) {
    throw new Refusal(`${refusal}: it is over ${MAX_TEXT_BYTES / MEGABYTE} MB.`);
  }
  const pasted = /^\s*https?:\S+?(#\S+)\s*$/.exec(await text.text())?.[1];
  const linked = pasted && puzzleInLink(pasted);
  if (linked) return linkScreen(linked);
  const bytes = new Uint8Array(await text.arrayBuffer());
  const outcome = await withEngine(async (engine) => engine.parse(bytes));
  if ("Err" in outcome) throw new Refusal(`${refusal}: ${outcome.Err}.`);
  const { puzzle, has_more: hasMore } = outcome.Ok;
  const next = await firstPuzzle(await Page.of([{ puzzle, grids: [], snapshot: "" }], null), most);
  if (hasMore) tell("There are several puzzles in that text. This is the first.");
  return next;
}

async function firstPuzzle(page: Page, most: Reveal): Promise<Screen> {
  const game = await page.game(page.foremost(), most);
  if (game.canUndo.peek()) tell("You had this puzzle already. It is as you left it.");
  return { name: "puzzle", page, game };
}
