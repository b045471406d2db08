import { signal } from "@preact/signals";
import { tell } from "../app/messages.ts";
import type { Frame } from "../engine/protocol.ts";
import { follow } from "./follow.ts";
import { listCameras, openCamera, release, UNPLUGGED } from "./stream.ts";

/** A camera playing in a video element, and what the engine sees in it. */
export class Viewfinder {
  readonly frame = signal<Frame | null>(null);
  readonly problem = signal<string | null>(null);
  readonly cameras = signal<MediaDeviceInfo[]>([]);
  readonly cameraId = signal<string | null>(null);
  /** Whether it is lit, or null if this camera has none. */
  readonly torch = signal<boolean | null>(null);
  #track?: MediaStreamTrack;
  #running = new AbortController();

  /** Starts the named camera, or the default one. A phone can run only one at a time. */
  async start(video: HTMLVideoElement, deviceId?: string): Promise<void> {
    this.stop();
    this.#running = new AbortController();
    const stopped = this.#running.signal;
    this.problem.value = null;
    try {
      const stream = await openCamera(deviceId);
      // The user may have left while the browser was asking for permission.
      if (stopped.aborted) return release(stream);
      stopped.addEventListener("abort", () => release(stream));
      const [track] = stream.getVideoTracks();
      track?.addEventListener("ended", () => this.#fail(UNPLUGGED), { signal: stopped });
      video.srcObject = stream;
      this.cameraId.value = track?.getSettings().deviceId ?? null;
      this.#track = track;
      const { torch } = (track?.getCapabilities?.() ?? {}) as { torch?: boolean };
      this.torch.value = torch ? false : null;
      this.cameras.value = await listCameras();
      await follow(video, (frame) => (this.frame.value = frame), stopped);
    } catch (error) {
      if (!stopped.aborted) this.#fail((error as Error).message);
    }
  }

  async switchTorch(): Promise<void> {
    const torch = !this.torch.peek();
    try {
      await this.#track?.applyConstraints({ advanced: [{ torch } as MediaTrackConstraintSet] });
      this.torch.value = torch;
    } catch {
      tell("The torch could not be switched.");
    }
  }

  stop(): void {
    this.#running.abort();
    this.torch.value = null;
    this.frame.value = null;
  }

  #fail(problem: string): void {
    this.stop();
    this.cameraId.value = null;
    this.problem.value = problem;
  }
}
