import { screen } from "./app/navigation.ts";
import { FileInput } from "./parts/FileInput.tsx";
import { Messages } from "./parts/Messages.tsx";
import { Camera } from "./screens/Camera.tsx";
import { Corners } from "./screens/Corners.tsx";
import { Home } from "./screens/Home.tsx";
import { Puzzle } from "./screens/Puzzle.tsx";
import { Puzzles } from "./screens/Puzzles.tsx";

export function App() {
  return (
    <>
      <CurrentScreen />
      <Messages />
      <FileInput />
    </>
  );
}

function CurrentScreen() {
  const current = screen.value;
  switch (current.name) {
    case "home":
      return <Home />;
    case "camera":
      return <Camera />;
    case "corners":
      return <Corners key={current} picture={current.picture} isUnread={current.isUnread} />;
    case "page":
      return <Puzzles page={current.page} />;
    case "puzzle":
      return <Puzzle key={current.game} game={current.game} page={current.page} />;
  }
}
