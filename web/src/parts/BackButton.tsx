import { ArrowLeft } from "lucide-preact";
import { goBack } from "../app/navigation.ts";

export function BackButton() {
  return (
    <button type="button" class="icon" aria-label="Back" onClick={goBack}>
      <ArrowLeft />
    </button>
  );
}
