import { useSignal } from "@preact/signals";
import { PartyPopper, Share2 } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { downloadAnnotated } from "../draw/download.ts";
import type { View } from "../engine/protocol.ts";
import { Cursor } from "../game/cursor.ts";
import type { Game } from "../game/game.ts";
import type { Page } from "../game/page.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { Boards } from "../parts/Boards.tsx";
import { CorrectPanel } from "../parts/CorrectPanel.tsx";
import { Difficulty } from "../parts/Difficulty.tsx";
import { Legend } from "../parts/Legend.tsx";
import { PagePanel } from "../parts/PagePanel.tsx";
import { PlayPanel } from "../parts/PlayPanel.tsx";
import { RevealMenu } from "../parts/RevealMenu.tsx";
import { Segments } from "../parts/Segments.tsx";
import { ShareDialog } from "../parts/ShareDialog.tsx";
import { Title } from "../parts/Title.tsx";
import { reveal } from "../saved/reveal.ts";
import "../style/puzzle.css";

type Mode = "play" | "correct";

export function Puzzle({ game, page }: { game: Game; page?: Page }) {
  const view = game.view.value;
  const mode = useSignal<Mode>("play");
  const cursor = useMemo(() => new Cursor(), [game]);
  const isSharing = useSignal(false);

  useLayoutEffect(() => {
    mode.value = game.view.peek().is_solved ? "play" : "correct";
    return game.followReveal();
  }, [game]);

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
  const found = page?.puzzles[game.place ?? 0];
  const sources = found
    ? found.grids.map(({ lattice }) => ({ picture: page.picture, lattice }))
    : [];
  const pagePanel = found && <PagePanel page={page} found={found} grids={view.grids} />;
  const isPictureFirst = page !== undefined && page.puzzles.length > 1;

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
        <button
          type="button"
          class="icon"
          aria-label="Share"
          onClick={() => (isSharing.value = true)}
        >
          <Share2 />
        </button>
      </header>

      {isPictureFirst && pagePanel}
      <div class="puzzle-board">
        <div class="puzzle-status">
          <div aria-live="polite">
            <Title>{title(view)}</Title>
            {view.is_solved && <Subtitle view={view} />}
          </div>
          <RevealMenu />
          {!view.is_solved && <p class="headline">{view.headline}</p>}
        </div>
        <Boards key={game} game={game} grids={grids} cursor={cursor} />
      </div>

      <div class="puzzle-controls">
        {view.is_finished && (
          <p class="finished">
            <PartyPopper />
            Every cell is right. Well done!
          </p>
        )}
        {mode.value === "play" ? (
          <PlayPanel game={game} cursor={cursor} />
        ) : (
          <CorrectPanel key={game} game={game} cursor={cursor} sources={sources} />
        )}
        <Remarks view={view} isSaved={game.isSaved.value} />
        <Legend
          cells={grids.flatMap(({ annotations }) => annotations.cells)}
          sample={game.annotations.value.symbols[3] ?? ""}
        />
      </div>
      {!isPictureFirst && pagePanel}

      {isSharing.value && (
        <ShareDialog
          view={view}
          savePicture={found && (() => downloadAnnotated(page.picture, found, view.grids))}
          onClose={() => (isSharing.value = false)}
        />
      )}
    </main>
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

function title({ is_solved: isSolved, is_finished: isFinished }: View): string {
  if (!isSolved) return "Not solved";
  if (isFinished) return "Finished";
  return reveal.value === "solution" ? "Solved" : "Your turn";
}

/** The scale of difficulty is for classic puzzles, so any other is named instead. */
function Subtitle({ view: { name, puzzle } }: { view: View }) {
  return name ? <p class="subtitle">{name}</p> : <Difficulty puzzle={puzzle} />;
}

function Remarks({ view, isSaved }: { view: View; isSaved: boolean }) {
  const lines = [
    ...view.remarks.filter((remark) => !view.is_finished || !view.progress.includes(remark)),
    ...view.advice,
    !isSaved && "This browser's storage is full or blocked, so the puzzle will not be kept.",
  ];
  return (
    <div class="remarks" role="status">
      {lines.map((line) => line && <p key={line}>{line}</p>)}
    </div>
  );
}
