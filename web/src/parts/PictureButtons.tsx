import { Camera, Image } from "lucide-preact";
import { useRef } from "preact/hooks";
import { openFile } from "../app/open.ts";

/** Taking a photo goes through the phone's own camera app, which needs no HTTPS. */
export function PictureButtons() {
  const input = useRef<HTMLInputElement>(null);
  const ask = (isFromCamera: boolean) => {
    if (isFromCamera) input.current?.setAttribute("capture", "environment");
    else input.current?.removeAttribute("capture");
    input.current?.click();
  };
  const open = (chooser: HTMLInputElement) => {
    const file = chooser.files?.[0];
    if (file) openFile(file);
    // Otherwise the same file could not be chosen twice.
    chooser.value = "";
  };
  return (
    <>
      <button type="button" class="tile for-touch" onClick={() => ask(true)}>
        <Camera />
        Take a photo
      </button>
      <button type="button" class="tile" onClick={() => ask(false)}>
        <Image />
        Choose a picture
      </button>
      <input
        ref={input}
        type="file"
        accept="image/*"
        hidden
        onChange={(event) => open(event.currentTarget)}
      />
    </>
  );
}
