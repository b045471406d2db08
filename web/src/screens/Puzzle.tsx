import { useSignal } from "@preact/signals";
import { PartyPopper, RotateCcw, Share2, ZoomIn, ZoomOut } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { saveFile } from "../app/files.ts";
import { offerRetry } from "../app/messages.ts";
import { goBack } from "../app/navigation.ts";
import { jpegOf } from "../draw/jpeg.ts";
import { drawPuzzle } from "../draw/overlay.ts";
import type { Found, Layout, Reveal, View } from "../engine/protocol.ts";
import { Cursor } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import type { Page } from "../game/page.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { Boards } from "../parts/Boards.tsx";
import { CorrectPanel } from "../parts/CorrectPanel.tsx";
import { Difficulty } from "../parts/Difficulty.tsx";
import { keepFocus, useGameKeys } from "../parts/keys.ts";
import { Legend } from "../parts/Legend.tsx";
import { PagePanel } from "../parts/PagePanel.tsx";
import { PlayPanel } from "../parts/PlayPanel.tsx";
import { RevealMenu } from "../parts/RevealMenu.tsx";
import { Segments } from "../parts/Segments.tsx";
import { ShareDialog } from "../parts/ShareDialog.tsx";
import { Title } from "../parts/Title.tsx";
import "../style/puzzle.css";

type Mode = "play" | "correct";

const LEGIBLE_SIZE = 9;

/** In a large grid, or inside cages, pencil marks are too small for a phone. */
function needsZoom({ size, cages }: Layout): boolean {
  return size > LEGIBLE_SIZE || cages.length > 0;
}

export function Puzzle({ game, page }: { game: Game; page: Page }) {
  const view = game.view.value;
  const mode = useSignal<Mode>(view.is_solved ? "play" : "correct");
  const cursor = useMemo(() => new Cursor(), []);
  const isSharing = useSignal(false);
  useLayoutEffect(() => game.followTabs(), []);
  useGameKeys(game);

  const chooseMode = (chosen: Mode) => {
    mode.value = chosen;
    game.lesson.value = null;
    cursor.workOn("digits");
  };

  const lesson = game.lesson.value;
  const grids = view.grids.map((grid, index) => {
    const slide = index === lesson?.grid ? lesson.slides[lesson.index] : undefined;
    return slide ? { ...grid, annotations: slide.annotations } : grid;
  });
  const [{ picture }, found] = [page, page.source.puzzles[game.place] as Found];
  const sources = picture ? found.grids.map(({ lattice }) => ({ picture, lattice })) : [];
  const savePicture = (picture: ImageBitmap) => {
    isSharing.value = false;
    jpegOf(picture, 1, (context) => drawPuzzle(context, found, view.grids)).then(
      (jpeg) => saveFile(new File([jpeg], "sudoku.jpg", { type: jpeg.type })),
      (error) => offerRetry(error, () => savePicture(picture)),
    );
  };

  return (
    <main class="puzzle">
      <header class="bar">
        <BackButton />
        <Segments
          legend="Mode"
          isLegendHidden
          options={modes(view.doubts.length)}
          value={mode.value}
          onChange={chooseMode}
        />
        {(needsZoom(game.annotations.value.layout) || cursor.isZoomed.value) && (
          <Zoom cursor={cursor} />
        )}
        <button
          type="button"
          class="icon"
          aria-label="Share"
          onClick={() => (isSharing.value = true)}
        >
          <Share2 />
        </button>
      </header>

      <div class="puzzle-status">
        <div aria-live="polite">
          <Title>{title(view, game.reveal.value)}</Title>
          {view.is_solved && <Subtitle view={view} />}
        </div>
        <RevealMenu value={game.reveal.value} onChange={(reveal) => game.show(reveal)} />
        {page.hasSeveral && (
          <button type="button" class="link" onClick={goBack}>
            Puzzle {game.place + 1} of {page.source.puzzles.length} in this picture. See all
          </button>
        )}
        {(mode.value === "correct" || !view.is_solved) && <Advice view={view} />}
        {!game.isSaved.value && (
          <p class="advice is-urgent" role="alert">
            This browser's storage is full or blocked, so the puzzle will not be kept.
          </p>
        )}
      </div>
      <Boards game={game} grids={grids} cursor={cursor} />

      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only leaves the focus where it is */}
      <div class="puzzle-controls" onMouseDown={keepFocus}>
        {mode.value === "play" ? (
          <PlayPanel game={game} cursor={cursor} />
        ) : (
          <CorrectPanel game={game} cursor={cursor} sources={sources} />
        )}
        {view.is_finished && (
          <p class="finished">
            <PartyPopper />
            Every cell is right. Well done!
          </p>
        )}
        <Remarks view={view} hasAdvice={mode.value === "play" && view.is_solved} />
        <Legend
          cells={grids.flatMap(({ annotations }) => annotations.cells)}
          sample={game.annotations.value.symbols[3] ?? ""}
          hasDoubtfulMarks={view.puzzle.grids.some((grid) => grid.doubtful_marks.length > 0)}
        />
      </div>
      <div class="puzzle-rest">
        {picture && <PagePanel page={page} picture={picture} found={found} grids={view.grids} />}
        <button
          type="button"
          class="link"
          aria-disabled={!game.canUndo.value}
          onClick={() => game.canUndo.value && game.startAgain()}
        >
          <RotateCcw size={18} />
          Start again
        </button>
      </div>

      {isSharing.value && (
        <ShareDialog
          view={view}
          savePicture={picture ? () => savePicture(picture) : undefined}
          onClose={() => (isSharing.value = false)}
        />
      )}
    </main>
  );
}

function Zoom({ cursor: { isZoomed } }: { cursor: Cursor }) {
  return (
    <button
      type="button"
      class="icon"
      aria-label="Enlarge"
      aria-pressed={isZoomed.value}
      onClick={() => (isZoomed.value = !isZoomed.value)}
    >
      {isZoomed.value ? <ZoomOut /> : <ZoomIn />}
    </button>
  );
}

function modes(doubts: number) {
  const count = doubts > 0 && (
    <span class="count">
      {doubts}
      <span class="unseen"> to check</span>
    </span>
  );
  return [
    { value: "play", label: "Play" },
    { value: "correct", label: <>Correct {count}</> },
  ] as const;
}

function title({ is_solved: isSolved, is_finished: isFinished }: View, reveal: Reveal): string {
  if (!isSolved) return "Not solved";
  if (isFinished) return "Finished";
  return reveal === "solution" ? "Solved" : "Your turn";
}

/** The scale of difficulty is for classic puzzles, so any other is named instead. */
function Subtitle({ view: { name, puzzle } }: { view: View }) {
  return name ? <p class="subtitle">{name}</p> : <Difficulty puzzle={puzzle} />;
}

/** Why it is not solved and what to do about it, above the board, where it is seen. */
function Advice({ view: { is_solved: isSolved, headline, advice } }: { view: View }) {
  const lines = isSolved ? advice : [`${headline}.`, ...advice];
  return (
    <p class={isSolved ? "advice" : "advice is-urgent"} role="status">
      {lines.join(" ") ||
        "It has one solution as it stands. Correct whatever differs from the page."}
    </p>
  );
}

function Remarks({ view, hasAdvice }: { view: View; hasAdvice: boolean }) {
  const remarks = view.remarks.filter((line) => !view.is_finished || !view.progress.includes(line));
  return (
    <div class="remarks" role="status">
      {[...remarks, ...(hasAdvice ? view.advice : [])].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
