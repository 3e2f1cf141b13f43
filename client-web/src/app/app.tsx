// Lays out the interface, and hands each part of it the pieces of the game that it works with.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { sidewaysPhone, uprightPhone } from "../base/screens";
import { site } from "../base/site";
import { Exports } from "../files/progress";
import type { Game } from "../game/game";
import { readingsWanted } from "../instruments/wanted";
import { Shield } from "../kit/presses";
import { sheetsOpen, Urgent } from "../kit/sheet";
import { Toasts } from "../kit/toasts";
import { Caption } from "../palette/description";
import { Dock } from "../palette/dock";
import { PeoplePanel } from "../people/panel";
import { PollCard } from "../people/poll";
import { Starters } from "../rooms/starters";
import { hero, onlyLooking, type Panel, room, toast, ui, visit } from "../state/state";
import { DriveButtons } from "../tools/driving";
import { ToolOptions } from "../tools/options";
import { ToolRail } from "../tools/rail";
import { Minimap } from "../view/minimap";
import { ViewScale } from "../view/view-scale";
import { Hint } from "./hint";

import { Notice, Offer, Readout } from "./notice";
import { TopBar } from "./top-bar";

type Later = typeof import("./later");
export type LoadLater = () => Promise<Later>;
export const later = signal<Later | null>(null);
/** Whether the sheets that need the core's extra module have fetched it. */
const hasExtra = signal(false);

interface Props {
  game: Game;
  loadLater: LoadLater;
}

async function fetchLaterSheets(loadLater: LoadLater, extra?: Promise<void>): Promise<void> {
  try {
    [later.value] = await Promise.all([loadLater(), extra]);
    if (extra) hasExtra.value = true;
  } catch {
    ui.panel.value = null;
    ui.instrumentsOpen.value = false;
    ui.stats.value = false;
    ui.makingCourse.value = false;
    hero.asked.value = null;
    toast("That did not work: the server cannot be reached.");
  }
}

function OpenPanel({ game, loadLater }: Props): JSX.Element | null {
  const { core, camera, screen, timeline } = game;
  const sheets = later.value;
  const withExtra = hasExtra.value ? sheets : null;
  const panels: Record<Panel, JSX.Element | null> = {
    rooms: sheets && <sheets.Rooms />,
    "new-room": sheets && <sheets.NewRoom />,
    invite: sheets && <sheets.Invite />,
    help: sheets && <sheets.Help />,
    menu: sheets && <sheets.Menu core={core} camera={camera} screen={screen} timeline={timeline} />,
    stamps: sheets && <sheets.Stamps clip={core.clip} />,
    settings: sheets && <sheets.RoomSettings />,
    climate: sheets && <sheets.ClimateSheet editor={core.editor} />,
    hour: sheets && <sheets.HourSheet editor={core.editor} />,
    material: withExtra && <withExtra.MaterialCard world={core.world} />,
    pack: withExtra && <withExtra.PackEditor tank={core.tank} world={core.world} />,
    packs: sheets && <sheets.PackShelf />,
    discoveries: sheets && <sheets.Book />,
    sign: sheets && <sheets.SignSheet editor={core.editor} />,
    area: sheets && <sheets.AreaSheet />,
    share: sheets && <sheets.Share timeline={timeline} camera={camera} screen={screen} />,
    gallery: sheets && <sheets.GallerySheet />,
    teach: sheets && <sheets.Teach timeline={timeline} />,
    copy: sheets && <sheets.CopySheet />,
    about: sheets && <sheets.AboutWork size={camera.world} />,
    times: sheets && <sheets.TimesSheet />,
    "stand-ins": sheets && <sheets.StandIns />,
  };
  const missing =
    sheets === null &&
    (ui.instrumentsOpen.value ||
      readingsWanted.value ||
      ui.stats.value ||
      ui.inPast.value ||
      (ui.panel.value !== null && panels[ui.panel.value] === null));
  const lacksExtra =
    withExtra === null &&
    (ui.panel.value === "material" ||
      ui.panel.value === "pack" ||
      room.played.value ||
      ui.makingCourse.value ||
      hero.asked.value !== null);
  useEffect(() => {
    if (missing || lacksExtra)
      void fetchLaterSheets(loadLater, lacksExtra ? core.loadExtra() : undefined);
  }, [missing, lacksExtra, loadLater, core]);
  const recording = readingsWanted.value;
  useEffect(() => {
    if (recording) sheets?.logOf(core.instruments);
  }, [recording, sheets, core]);
  return ui.panel.value && panels[ui.panel.value];
}

export function App({ game, loadLater }: Props): JSX.Element {
  const { core, camera, screen, connection, people, timeline } = game;
  const readCounters = useCallback(() => game.counters(), [game]);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(game.frame), [game]);
  const playing = !site.watching;
  const drawing = !onlyLooking.value;
  const parts = later.value;
  const onWork = visit.kind.value !== null && parts;
  const urgent = (
    <div class="alerts once">
      {playing && <PollCard presence={core.presence} />}
      <Offer />
      <Exports screen={screen} />
      <Notice connection={connection} timeline={timeline} />
      {onWork && sheetsOpen.value === 0 && <onWork.WorkCaption />}
      <Toasts />
    </div>
  );
  const onPhone = uprightPhone.value || sidewaysPhone.value;
  const options = <ToolOptions context={game.tools.context} />;
  const uncovered = sheetsOpen.value === 0;
  return (
    <Urgent.Provider value={urgent}>
      {onWork ? <onWork.WorkBar /> : playing && <TopBar editor={core.editor} timeline={timeline} />}
      {drawing && <ToolRail />}
      <main>
        <div ref={holder} role="img" aria-label="The world" />
        <div class="above">
          {uncovered && urgent}
          {drawing && <Caption frame={game.frame} />}
        </div>
        {drawing && !onPhone && options}
        {drawing && <Starters camera={camera} frame={game.frame} />}
        {drawing && <Hint world={core.world} camera={camera} />}
        {drawing && <DriveButtons {...game.tools.context} />}
        {hasExtra.value && parts && <parts.PlayLayer game={game} />}
        <Readout />
        <ViewScale pixels={core.pixels} />
        <Minimap pixels={core.pixels} camera={camera} screen={screen} />
        {ui.stats.value && parts && <parts.Stats read={readCounters} />}
        {ui.instrumentsOpen.value && parts && core.world.hasPicture && (
          <parts.InstrumentsPanel core={core} />
        )}
        {ui.peopleOpen.value && <PeoplePanel chat={people.chat} />}
      </main>
      {drawing && <Dock>{onPhone && options}</Dock>}
      {ui.inPast.value && parts && <parts.TimelineBar timeline={timeline} />}
      <OpenPanel game={game} loadLater={loadLater} />
      {uncovered && <Shield />}
    </Urgent.Provider>
  );
}
