import { transfer } from "comlink";
import { withEngine } from "../engine/client.ts";
import type { Frame } from "../engine/protocol.ts";
import { reveal } from "../saved/reveal.ts";

/**
 * Gives the engine the newest frame whenever it is free, until aborted. The video plays by itself,
 * so a slow scan skips frames and holds nothing up.
 */
export async function follow(
  video: HTMLVideoElement,
  onFrame: (frame: Frame) => void,
  stop: AbortSignal,
): Promise<void> {
  // Firefox before 132 cannot tell when a video has a new frame.
  const onNext = video.requestVideoFrameCallback?.bind(video) ?? requestAnimationFrame;
  const nextFrame = () => new Promise((resolve) => onNext(resolve));
  await withEngine((engine) => engine.startTracking());
  let fresh = nextFrame();
  while (!stop.aborted) {
    await fresh;
    fresh = nextFrame();
    // There is no picture while the camera is starting or stopping.
    const picture = await createImageBitmap(video).catch(() => null);
    if (!picture) continue;
    if (stop.aborted) return picture.close();
    const frame = await withEngine((engine) =>
      engine.track(transfer(picture, [picture]), reveal.peek()),
    );
    if (!stop.aborted) onFrame(frame);
  }
}
