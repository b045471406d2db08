import { useSignal } from "@preact/signals";
import { PartyPopper, Share2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { downloadAnnotated } from "../draw/download.ts";
import type { View } from "../engine/protocol.ts";
import type { Game } from "../game/game.ts";
import type { Page } from "../game/page.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { Board } from "../parts/Board.tsx";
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
  const selected = useSignal<number | null>(null);
  const isSharing = useSignal(false);

  useLayoutEffect(() => {
    mode.value = game.view.peek().annotations.is_solved ? "play" : "correct";
    selected.value = null;
    return game.followReveal();
  }, [game]);

  const lesson = mode.value === "play" ? game.lesson.value : null;
  const annotations = lesson?.slides[lesson.index]?.annotations ?? view.annotations;
  const found = page?.grids[game.grid ?? 0];
  const pagePanel = found && <PagePanel page={page} found={found} annotations={view.annotations} />;
  const isPictureFirst = page !== undefined && page.grids.length > 1;

  return (
    <main class="puzzle">
      <header class="bar">
        <BackButton />
        <Segments
          legend="Mode"
          isLegendHidden
          options={modes(view.doubts.length)}
          value={mode.value}
          onChange={(chosen) => (mode.value = chosen)}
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
            {view.annotations.is_solved && <Difficulty givens={view.kept.givens} />}
          </div>
          <RevealMenu />
          {!view.annotations.is_solved && <p class="headline">{view.headline}</p>}
        </div>
        <Board annotations={annotations} notes={game.edits.value.notes} selected={selected} />
      </div>

      <div class="puzzle-controls">
        {view.is_finished && (
          <p class="finished">
            <PartyPopper />
            Every cell is right. Well done!
          </p>
        )}
        {mode.value === "play" ? (
          <PlayPanel game={game} selected={selected} />
        ) : (
          <CorrectPanel
            game={game}
            source={found && { picture: page.picture, lattice: found.lattice }}
            selected={selected}
          />
        )}
        <Remarks view={view} isSaved={game.isSaved.value} />
        <Legend annotations={annotations} />
      </div>
      {!isPictureFirst && pagePanel}

      {isSharing.value && (
        <ShareDialog
          puzzle={view.kept}
          savePicture={found && (() => downloadAnnotated(page.picture, found, view.annotations))}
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

function title({ annotations, is_finished: isFinished }: View): string {
  if (!annotations.is_solved) return "Not solved";
  if (isFinished) return "Finished";
  return reveal.value === "solution" ? "Solved" : "Your turn";
}

function Remarks({ view, isSaved }: { view: View; isSaved: boolean }) {
  const lines = [
    ...view.remarks.filter((remark) => !view.is_finished || remark !== view.progress),
    view.advice,
    !isSaved && "This browser's storage is full or blocked, so the puzzle will not be kept.",
  ];
  return (
    <div class="remarks" role="status">
      {lines.map((line) => line && <p key={line}>{line}</p>)}
    </div>
  );
}
