import type { Found, Photo } from "../engine/protocol.ts";
import { Game } from "./game.ts";

/** A picture and its puzzles. Each keeps its edits while the user looks at another. */
export class Page {
  readonly picture: ImageBitmap;
  readonly puzzles: Found[];
  readonly #games = new Map<number, Game>();

  constructor({ picture, puzzles }: Photo) {
    this.picture = picture;
    this.puzzles = puzzles;
  }

  async game(index: number): Promise<Game> {
    const found = this.puzzles[index] as Found;
    const game = this.#games.get(index) ?? (await Game.start(found.puzzle, index));
    this.#games.set(index, game);
    // The choice of what to reveal may have changed since it was last shown.
    await game.refresh();
    return game;
  }
}
