import { CircleAlert, X } from "lucide-preact";
import { type Message, message, work } from "../app/messages.ts";
import { engineState } from "../engine/client.ts";
import "../style/messages.css";

/** The live regions are always in the page, or screen readers would miss what enters them. */
export function Messages() {
  const told = message.value;
  const waiting =
    work.value && engineState.value === "loading" ? "Loading the scanner…" : work.value;
  return (
    <aside class="messages" aria-label="Messages">
      <div role="status">
        {waiting && (
          <p class="toast is-passing is-working">
            <span class="spinner" />
            {waiting}
          </p>
        )}
        {told && !told.isProblem && <Toast told={told} />}
      </div>
      <div role="alert">{told?.isProblem && <Toast told={told} />}</div>
    </aside>
  );
}

function Toast({ told: { text, isProblem, action } }: { told: Message }) {
  const dismiss = () => {
    message.value = null;
  };
  const act = () => {
    dismiss();
    action?.run();
  };
  // It goes by itself, and must not come between a finger and the keypad meanwhile.
  if (!isProblem && !action) return <p class="toast is-passing">{text}</p>;
  return (
    <div class="toast">
      {isProblem && <CircleAlert />}
      <p>{text}</p>
      {action && (
        <button type="button" class="toast-action" onClick={act}>
          {action.label}
        </button>
      )}
      <button type="button" class="icon" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}
