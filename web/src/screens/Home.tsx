import { useSignal } from "@preact/signals";
import { ClipboardPaste, ScanLine, ShieldCheck } from "lucide-preact";
import printed from "../../../samples/newspaper.jpg";
import page from "../../../samples/page.jpg";
import played from "../../../samples/played.jpg";
import { show } from "../app/navigation.ts";
import { openSample } from "../app/open.ts";
import { Illustration } from "../parts/Illustration.tsx";
import { Keeping } from "../parts/Keeping.tsx";
import { PictureButtons } from "../parts/PictureButtons.tsx";
import { Recent } from "../parts/Recent.tsx";
import { Segments } from "../parts/Segments.tsx";
import { TextDialog } from "../parts/TextDialog.tsx";
import { Title } from "../parts/Title.tsx";
import { chooseReveal, REVEALS, reveal } from "../saved/reveal.ts";
import "../style/home.css";

const SAMPLES = { Printed: printed, "Half played": played, "Whole page": page };

export function Home() {
  const isTyping = useSignal(false);
  return (
    <main class="home">
      <header class="intro">
        <Title>sudolens</Title>
        <p>Point at a sudoku. See the answer, get a hint, or just find your mistakes.</p>
        <Illustration />
      </header>

      <div class="ways stack">
        <Segments legend="Show me" options={REVEALS} value={reveal.value} onChange={chooseReveal} />
        <button type="button" class="primary is-large" onClick={() => show({ name: "camera" })}>
          <ScanLine />
          Point the camera
        </button>
        <div class="tiles">
          <PictureButtons />
          <button type="button" class="tile" onClick={() => (isTyping.value = true)}>
            <ClipboardPaste />
            Paste a grid
          </button>
        </div>
        <p class="quiet">
          It also reads 4×4 to 16×16, diagonal, windoku, jigsaw, killer and samurai.
        </p>
        <p class="quiet for-mouse">You can also drop or paste a picture anywhere.</p>
        <fieldset>
          <legend class="caption">Try a sample</legend>
          <div class="chips">
            {Object.entries(SAMPLES).map(([name, address]) => (
              <button key={name} type="button" onClick={() => openSample(address)}>
                {name}
              </button>
            ))}
          </div>
        </fieldset>
      </div>

      <Recent />
      <Keeping />
      <p class="privacy quiet">
        <ShieldCheck />
        Your pictures never leave this device.
      </p>
      {isTyping.value && <TextDialog onClose={() => (isTyping.value = false)} />}
    </main>
  );
}
