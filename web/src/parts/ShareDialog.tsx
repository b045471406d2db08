import { useSignal } from "@preact/signals";
import { Copy, Download, Link, Share2 } from "lucide-preact";
import type { Kept } from "../engine/protocol.ts";
import { linkTo } from "../saved/link.ts";
import { Dialog } from "./Dialog.tsx";

interface Props {
  puzzle: Kept;
  savePicture?: () => Promise<void>;
  onClose: () => void;
}

export function ShareDialog({ puzzle, savePicture, onClose }: Props) {
  const outcome = useSignal("");
  /** Shown for copying by hand where there is no clipboard, as on an insecure origin. */
  const uncopied = useSignal("");
  const url = linkTo(puzzle.givens);

  const copy = async (text: string, what: string) => {
    try {
      await navigator.clipboard.writeText(text);
      [outcome.value, uncopied.value] = [`${what} is copied.`, ""];
    } catch {
      [outcome.value, uncopied.value] = ["This browser cannot copy for you here.", text];
    }
  };
  const share = () =>
    navigator.share({ title: "A sudoku", url }).catch((error: Error) => {
      if (error.name !== "AbortError") return copy(url, "The link");
    });
  const save = () =>
    savePicture?.().then(
      () => (outcome.value = "The picture is in your downloads."),
      () => (outcome.value = "The picture could not be saved."),
    );
  const rows = puzzle.givens.replace(/.{9}/g, "$&\n");

  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="stack">
        {puzzle.vouched && "share" in navigator && (
          <button type="button" class="secondary" onClick={share}>
            <Share2 />
            Share a link
          </button>
        )}
        {puzzle.vouched && (
          <button type="button" class="secondary" onClick={() => copy(url, "The link")}>
            <Link />
            Copy a link
          </button>
        )}
        <button type="button" class="secondary" onClick={() => copy(rows, "The grid")}>
          <Copy />
          Copy the grid as text
        </button>
        {savePicture && (
          <button type="button" class="secondary" onClick={save}>
            <Download />
            Save the picture
          </button>
        )}
        <p class="quiet">
          {puzzle.vouched
            ? "The link and the text hold only the printed digits, so they spoil nothing."
            : "This reading may be wrong. Correct or confirm it before you share a link."}
        </p>
        <p role="status">{outcome.value}</p>
        {uncopied.value && (
          <label class="field">
            Select this and copy it
            <textarea readOnly rows={4} value={uncopied.value} />
          </label>
        )}
      </div>
    </Dialog>
  );
}
