import { ArrowLeft } from "lucide-preact";
import { goHome } from "../app/navigation.ts";

export function BackButton() {
  return (
    <button type="button" class="icon" aria-label="Back" onClick={goHome}>
      <ArrowLeft />
    </button>
  );
}
