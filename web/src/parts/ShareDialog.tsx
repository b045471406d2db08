import { useSignal } from "@preact/signals";
import { Copy, Download, Link, Share2 } from "lucide-preact";
import type { View } from "../engine/protocol.ts";
import { linkTo } from "../saved/link.ts";
import { Dialog } from "./Dialog.tsx";

interface Props {
  view: View;
  savePicture?: () => Promise<void>;
  onClose: () => void;
}

export function ShareDialog({ view, savePicture, onClose }: Props) {
  const outcome = useSignal("");
  /** Shown for copying by hand where there is no clipboard, as on an insecure origin. */
  const uncopied = useSignal("");
  const { text, fragment } = view.shared;
  const url = linkTo(fragment ?? "");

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

  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="stack">
        {fragment && "share" in navigator && (
          <button type="button" class="secondary" onClick={share}>
            <Share2 />
            Share a link
          </button>
        )}
        {fragment && (
          <button type="button" class="secondary" onClick={() => copy(url, "The link")}>
            <Link />
            Copy a link
          </button>
        )}
        <button type="button" class="secondary" onClick={() => copy(text, "The grid")}>
          <Copy />
          Copy the grid as text
        </button>
        {savePicture && (
          <button type="button" class="secondary" onClick={save}>
            <Download />
            Save the picture
          </button>
        )}
        <p class="quiet">{caveat(view)}</p>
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

function caveat({ shared, puzzle }: View): string {
  if (shared.fragment)
    return "The link and the text hold only what is printed, so they spoil nothing.";
  return puzzle.unchecked_rules.length > 0
    ? "This puzzle has rules that neither a link nor the text can hold."
    : "This reading may be wrong. Correct or confirm it before you share a link.";
}
