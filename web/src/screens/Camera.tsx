import { useComputed, useSignalEffect } from "@preact/signals";
import { CameraOff, Flashlight, RotateCw } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { work } from "../app/messages.ts";
import { openCameraFrame } from "../app/open.ts";
import { chooseCamera } from "../camera/stream.ts";
import { Viewfinder } from "../camera/viewfinder.ts";
import { fitted } from "../draw/canvas.ts";
import { drawOverlay } from "../draw/overlay.ts";
import { engineState } from "../engine/client.ts";
import { BackButton } from "../parts/BackButton.tsx";
import { PictureButtons } from "../parts/PictureButtons.tsx";
import { RevealMenu } from "../parts/RevealMenu.tsx";
import { Title } from "../parts/Title.tsx";
import { chooseReveal, reveal } from "../saved/reveal.ts";
import "../style/camera.css";

export function Camera() {
  const viewfinder = useMemo(() => new Viewfinder(), []);
  const video = useRef<HTMLVideoElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const start = (deviceId?: string) => {
    if (video.current) void viewfinder.start(video.current, deviceId);
  };
  const choose = (deviceId: string) => {
    chooseCamera(deviceId);
    start(deviceId);
  };

  useEffect(() => {
    const runWhileSeen = () => (document.hidden ? viewfinder.stop() : start());
    runWhileSeen();
    document.addEventListener("visibilitychange", runWhileSeen);
    return () => {
      document.removeEventListener("visibilitychange", runWhileSeen);
      viewfinder.stop();
    };
  }, []);

  useSignalEffect(() => {
    const frame = viewfinder.frame.value;
    if (!canvas.current) return;
    const context = fitted(canvas.current, frame ?? { width: 1, height: 1 });
    for (const grid of frame?.grids ?? []) drawOverlay(context, grid, grid.annotations);
  });

  // These change seldom, so that a frame costs no rendering beyond its canvas.
  const advice = useComputed(() => viewfinder.frame.value?.advice).value;
  const name = useComputed(() => viewfinder.frame.value?.name).value;
  const problem = viewfinder.problem.value;
  const starting =
    engineState.value === "loading" ? "Loading the scanner…" : "Starting the camera…";

  return (
    <main class="camera is-dark">
      <Title class="unseen">Camera</Title>
      <video ref={video} autoplay muted playsInline hidden={problem !== null} aria-label="Camera" />
      <canvas ref={canvas} />
      <div class="camera-top">
        <BackButton />
        <CameraMenu viewfinder={viewfinder} onChoose={choose} />
        <RevealMenu value={reveal.value} onChange={chooseReveal} />
      </div>
      {problem ? (
        <div class="camera-problem stack">
          <CameraOff size={40} />
          <p role="alert">{problem}</p>
          <div class="tiles">
            <button type="button" class="tile" onClick={() => start()}>
              <RotateCw />
              Try again
            </button>
            <PictureButtons />
          </div>
        </div>
      ) : (
        <div class="camera-bottom">
          <p class="coach" role="status">
            {name && <strong>{name}</strong>} {advice ?? starting}
          </p>
          <button
            type="button"
            class="shutter"
            disabled={!advice || work.value !== null}
            onClick={() => openCameraFrame(video.current as HTMLVideoElement)}
          >
            Keep
          </button>
          {viewfinder.torch.value !== null && (
            <button
              type="button"
              class="icon torch"
              aria-label="Torch"
              aria-pressed={viewfinder.torch.value}
              onClick={() => viewfinder.switchTorch()}
            >
              <Flashlight />
            </button>
          )}
        </div>
      )}
    </main>
  );
}

function CameraMenu(props: { viewfinder: Viewfinder; onChoose: (deviceId: string) => void }) {
  const { cameras, cameraId } = props.viewfinder;
  if (cameras.value.length < 2) return null;
  return (
    <label class="menu">
      <span class="unseen">Which camera</span>
      <select
        value={cameraId.value ?? ""}
        onChange={(event) => props.onChoose(event.currentTarget.value)}
      >
        {cameras.value.map(({ deviceId, label }, index) => (
          <option key={deviceId} value={deviceId}>
            {label || `Camera ${index + 1}`}
          </option>
        ))}
      </select>
    </label>
  );
}
