import { signal, useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { show } from "../app/navigation.ts";
import { textScreen } from "../app/open.ts";
import { Dialog } from "./Dialog.tsx";

const EXAMPLE = "53..7....\n6..195...\n.98....6.\n…";

/** It outlasts the dialog, which a stray tap can close on a grid that is half typed. */
const text = signal("");

export function TextDialog({ onClose }: { onClose: () => void }) {
  const problem = useSignal("");
  const isWaiting = useSignal(false);
  const problemId = useId();

  const submit = async (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    [problem.value, isWaiting.value] = ["", true];
    try {
      const next = await textScreen(new Blob([text.value]), "That is not a sudoku");
      if (!form.isConnected) return;
      text.value = "";
      show(next);
    } catch (error) {
      [problem.value, isWaiting.value] = [(error as Error).message, false];
    }
  };

  return (
    <Dialog title="Paste a grid" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Rows or one line, from 4×4 to 16×16, with a dot for an empty cell. Or a link to a puzzle.
          <textarea
            rows={9}
            required
            autofocus
            spellcheck={false}
            autocapitalize="off"
            placeholder={EXAMPLE}
            value={text.value}
            aria-describedby={problemId}
            aria-invalid={problem.value !== ""}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        </label>
        <p id={problemId} class="problem" role="alert">
          {problem.value}
        </p>
        <button type="submit" class="primary">
          {isWaiting.value && <span class="spinner" />}
          Open the puzzle
        </button>
      </form>
    </Dialog>
  );
}
