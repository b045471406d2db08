import { Camera, Image } from "lucide-preact";
import { chooseFile } from "../app/files.ts";

/** Taking a photo goes through the phone's own camera app, which needs no HTTPS. */
export function PictureButtons() {
  return (
    <>
      <button type="button" class="tile for-touch" onClick={() => chooseFile("photo")}>
        <Camera />
        Take a photo
      </button>
      <button type="button" class="tile" onClick={() => chooseFile("picture")}>
        <Image />
        Choose a picture
      </button>
    </>
  );
}
