import { render } from "preact";
import { App } from "./App.tsx";
import { acceptDropsAndPastes } from "./app/intake.ts";
import { workOffline } from "./app/offline.ts";
import { followAddress } from "./app/routes.ts";
import { warmUp } from "./engine/client.ts";
import "./style/base.css";
import "./style/controls.css";

render(<App />, document.getElementById("app") as HTMLElement);
acceptDropsAndPastes();
followAddress();
// The service worker comes second, so that it finds the engine in the browser's cache.
void warmUp().then(workOffline);
