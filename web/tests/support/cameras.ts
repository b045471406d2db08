import type { Page } from "@playwright/test";

declare global {
  interface Window {
    /** Every camera that the page has opened. */
    cameras: { wanted?: MediaStreamConstraints; track: MediaStreamTrack }[];
  }
}

export async function watchCameras(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.cameras = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      window.cameras.push(...stream.getTracks().map((track) => ({ wanted, track })));
      return stream;
    };
  });
}

export function countOpenCameras(page: Page): Promise<number> {
  return page.evaluate(
    () => window.cameras.filter(({ track }) => track.readyState === "live").length,
  );
}
