import { Download, Smartphone, Upload } from "lucide-preact";
import { chooseFile, saveFile } from "../app/files.ts";
import { install, isInSafariTab } from "../app/install.ts";
import { offerRetry } from "../app/messages.ts";
import { backup } from "../saved/backup.ts";

function save(): void {
  backup().then(saveFile, (error) => offerRetry(error, save));
}

/** The ways to keep games safe from the browser. */
export function Keeping() {
  return (
    <section class="keeping stack">
      <h2 class="caption">Keep them safe</h2>
      <p class="quiet">
        {isInSafariTab
          ? "Safari deletes your puzzles after a week away. To keep them, press Share and Add to Home Screen. That app starts empty, so save a backup here and restore it there."
          : "A browser may clear a site's data. A backup holds every puzzle, with its picture and moves."}
      </p>
      <div class="tiles">
        {install.value && (
          <button type="button" class="tile" onClick={install.value}>
            <Smartphone />
            Install the app
          </button>
        )}
        <button type="button" class="tile" onClick={save}>
          <Download />
          Save a backup
        </button>
        <button type="button" class="tile" onClick={() => chooseFile("backup")}>
          <Upload />
          Restore a backup
        </button>
      </div>
    </section>
  );
}
