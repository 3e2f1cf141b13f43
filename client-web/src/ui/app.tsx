import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game";
import { site } from "../site";
import { onlyLooking, type Panel, ui } from "../state";
import { Dock } from "./dock";
import { Help } from "./help";
import { Invite } from "./invite";
import { Menu } from "./menu";
import { Minimap } from "./minimap";
import { NewRoom } from "./new-room";
import { Hint, Notice, Readout, Toast } from "./notice";
import { RoomSettings } from "./owner/settings";
import { PeoplePanel } from "./people-panel";
import { PollCard } from "./poll";
import { Rooms } from "./rooms";
import { Stamps } from "./stamps";
import { Stats } from "./stats";
import { TimelineBar } from "./timeline-bar";
import { ToolOptions, ToolRail } from "./tool-rail";
import { TopBar } from "./top-bar";

const panels: Record<Panel, (props: { game: Game }) => JSX.Element> = {
  rooms: Rooms,
  "new-room": NewRoom,
  invite: Invite,
  help: Help,
  menu: Menu,
  stamps: Stamps,
  settings: RoomSettings,
};

export function App({ game }: { game: Game }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(game.frame), [game]);
  const playing = !site.watching;
  const drawing = !onlyLooking.value;
  const OpenPanel = ui.panel.value && panels[ui.panel.value];
  return (
    <>
      {playing && <TopBar game={game} />}
      {drawing && <ToolRail />}
      <main>
        <div ref={holder} role="img" aria-label="The world" />
        <div class="above">
          <Notice game={game} />
          {playing && <PollCard game={game} />}
          {drawing && <ToolOptions game={game} />}
          <Toast />
        </div>
        {drawing && <Hint />}
        <Readout />
        <Minimap game={game} />
        {ui.stats.value && <Stats game={game} />}
        {ui.peopleOpen.value && <PeoplePanel game={game} />}
      </main>
      {drawing && <Dock game={game} />}
      {ui.inPast.value && <TimelineBar game={game} />}
      {OpenPanel && <OpenPanel game={game} />}
    </>
  );
}
