import { useSignal } from "@preact/signals";
import { Copy, Download, ExternalLink, Link, Share2 } from "lucide-preact";
import type { View } from "../engine/protocol.ts";
import { linkTo } from "../saved/link.ts";
import { Dialog } from "./Dialog.tsx";

interface Props {
  view: View;
  savePicture?: () => void;
  onClose: () => void;
}

export function ShareDialog({ view, savePicture, onClose }: Props) {
  const outcome = useSignal("");
  /** Shown for copying by hand where there is no clipboard, as on an insecure origin. */
  const uncopied = useSignal("");
  const { text, fragment, sites } = view.shared;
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
          <button type="button" class="secondary" onClick={savePicture}>
            <Download />
            Save the picture
          </button>
        )}
        {sites.length > 0 && (
          <fieldset>
            <legend class="caption">Open it on another site</legend>
            <div class="tiles">
              {sites.map(({ name, address }) => (
                <a key={name} class="tile" href={address} target="_blank" rel="noreferrer">
                  <ExternalLink />
                  {name}
                </a>
              ))}
            </div>
          </fieldset>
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
    return "Links and text hold only what is printed, and a link opens unsolved.";
  return puzzle.unchecked_rules.length > 0
    ? "This puzzle has rules that neither a link nor the text can hold."
    : "This reading may be wrong. Correct or confirm it before you share a link.";
}
