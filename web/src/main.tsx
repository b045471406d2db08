import { render } from "preact";
import { App } from "./App.tsx";
import { acceptDropsAndPastes } from "./app/intake.ts";
import { workOffline } from "./app/offline.ts";
import { followAddress } from "./app/routes.ts";
import { guardDoubleTaps } from "./app/taps.ts";
import { migrate } from "./saved/version2.ts";
import "./style/base.css";
import "./style/controls.css";

// public/check.js shows this notice in a browser that is too old.
if (document.getElementById("too-old")?.hidden) {
  render(<App />, document.getElementById("app") as HTMLElement);
  guardDoubleTaps();
  acceptDropsAndPastes();
  followAddress();
  workOffline();
  void migrate();
}
