import { jpegOf } from "../draw/jpeg.ts";
import type { Found, Point, Reveal } from "../engine/protocol.ts";
import { findSource, loadSource } from "../saved/games.ts";
import { newId, type Source } from "../saved/record.ts";
import { Game } from "./game.ts";

/** Enough to read any cell of a whole page by, in about half a megabyte. */
const STORED_AREA = 2048 * 1536;

/** By source: the last that was opened, and any whose games could not be stored. */
const atHand = new Map<string, Page>();

/** A picture or a text, and its puzzles. */
export class Page {
  readonly source: Source;
  readonly picture: ImageBitmap | null;
  readonly hasSeveral: boolean;
  readonly #games = new Map<number, Game>();

  /** What has just arrived. If it has arrived before, its games are as they were left. */
  static async of(puzzles: Found[], picture: ImageBitmap | null): Promise<Page> {
    const key = JSON.stringify(puzzles.map(({ grids, puzzle }) => [grids, puzzle]));
    const unsaved = [...atHand.values()].find(
      (page) => page.source.key === key && page.#isUnsaved(),
    );
    if (unsaved) return unsaved;
    const known = await findSource(key).catch(() => undefined);
    const source = known ?? {
      id: newId(),
      key,
      puzzles,
      picture: picture && (await stored(picture)),
    };
    return new Page(source, picture);
  }

  static async load(id: string): Promise<Page | undefined> {
    if (atHand.has(id)) return atHand.get(id);
    const source = await loadSource(id);
    return source && new Page(source, source.picture && (await restored(source.picture)));
  }

  private constructor(source: Source, picture: ImageBitmap | null) {
    this.source = source;
    this.picture = picture;
    this.hasSeveral = source.puzzles.length > 1;
    for (const [id, page] of atHand) if (!page.#isUnsaved()) atHand.delete(id);
    atHand.set(source.id, this);
  }

  /** For `most`, see `Game.open`. */
  async game(place: number, most?: Reveal): Promise<Game> {
    const last = this.#games.get(place);
    const game = last && !last.isSaved.peek() ? last : await Game.open(this.source, place, most);
    this.#games.set(place, game);
    return game;
  }

  /** The puzzle that the picture was probably taken for: whole, solved, and nearest the middle. */
  foremost(): number {
    if (!this.picture) return 0;
    const { width, height } = this.picture;
    const isOutside = ([x, y]: Point) => x < 0 || y < 0 || x > width || y > height;
    const ranks = this.source.puzzles.map(({ grids, puzzle }) => {
      const points = grids.flatMap(({ lattice }) => lattice.flat());
      const mean = (axis: 0 | 1) => points.reduce((sum, at) => sum + at[axis], 0) / points.length;
      const offCentre = Math.hypot(mean(0) / width - 0.5, mean(1) / height - 0.5);
      const cutOff = points.filter(isOutside).length / points.length;
      return offCentre + 2 * cutOff + (puzzle.trust === "vouched" ? 0 : 0.25);
    });
    // Of puzzles that are about as good, the first.
    return ranks.findIndex((rank) => rank < Math.min(...ranks) + 0.1);
  }

  #isUnsaved(): boolean {
    return [...this.#games.values()].some((game) => !game.isSaved.peek());
  }
}

/** As bytes, since Safari stores no blob in a private window. */
async function stored(picture: ImageBitmap): Promise<Source["picture"]> {
  const { width, height } = picture;
  const jpeg = await jpegOf(picture, Math.min(1, Math.sqrt(STORED_AREA / (width * height))));
  return { jpeg: await jpeg.arrayBuffer(), width, height };
}

/** A game can do without its picture. */
function restored({ jpeg, width, height }: NonNullable<Source["picture"]>) {
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "medium" } as const;
  return createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }), size).catch(() => null);
}
