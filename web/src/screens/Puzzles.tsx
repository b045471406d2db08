import type { Page } from "../game/page.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { PagePanel } from "../parts/PagePanel.tsx";
import { Title } from "../parts/Title.tsx";

/** A picture of several puzzles. */
export function Puzzles({ page }: { page: Page }) {
  return (
    <main class="puzzles">
      <header class="bar">
        <BackButton />
        <Title>{page.source.puzzles.length} puzzles. Tap one.</Title>
      </header>
      {page.picture && <PagePanel page={page} picture={page.picture} />}
    </main>
  );
}
