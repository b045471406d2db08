/** Opens a camera, or says in plain words why it cannot. */

import * as v from "valibot";
import { load, store } from "../saved/storage.ts";

export const UNPLUGGED = "The camera was disconnected. Plug it in again.";
const INSECURE =
  "A live camera needs a secure (https) address, and this one is not. Taking a photo still works.";
const MISSING = "No camera was found on this device.";
const BUSY = "The camera could not be started. Another app may be using it.";
const REASONS: Record<string, string> = {
  NotAllowedError: "The camera is blocked for this site. Allow it in your browser's site settings.",
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
};

/** Enough pixels for a puzzle that fills a third of the frame, and few enough to keep up with. */
const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };

const CHOICE = "camera";

/** A phone's default lens may be one that cannot focus so near, so the user's choice is remembered. */
export function chooseCamera(deviceId: string): void {
  store(CHOICE, deviceId);
}

/** The camera that is named or was chosen. If that has gone, the one that faces away from the user. */
export async function openCamera(deviceId = load(CHOICE, v.string())): Promise<MediaStream> {
  if (!isSecureContext) throw new Error(INSECURE);
  const open = (which: MediaTrackConstraints) =>
    navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
  const openDefault = () => open({ facingMode: "environment" });
  try {
    if (!deviceId) return await openDefault();
    return await open({ deviceId: { exact: deviceId } }).catch((error: Error) =>
      error.name === "NotAllowedError" ? Promise.reject(error) : openDefault(),
    );
  } catch (cause) {
    throw new Error(REASONS[(cause as Error).name] ?? BUSY, { cause });
  }
}

export function release(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Browsers name the cameras only once one of them is open. */
export async function listCameras(): Promise<MediaDeviceInfo[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput");
}
