import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game";
import type { Profile } from "../profile";
import { showStats } from "../state";
import { Dock } from "./dock";
import { Notice } from "./notice";
import { Stats } from "./stats";
import { TopBar } from "./top-bar";

export function App({ game, profile }: { game: Game; profile: Profile }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(game.frame), [game]);
  return (
    <>
      <TopBar game={game} profile={profile} />
      <main>
        <div ref={holder} role="img" aria-label="The world. Press and drag to pour." />
        <Notice />
        {showStats.value && <Stats game={game} />}
      </main>
      <Dock game={game} />
    </>
  );
}
