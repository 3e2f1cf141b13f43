// All that lies over the world for characters and courses.

import type { Vitals } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cssColour } from "../base/profile";
import { labelOf } from "../base/text";
import { materialWithId } from "../core/materials";
import type { Game } from "../game/game";
import { hero, room, ui } from "../state/state";
import { CourseMaker } from "./maker";
import { Pad } from "./pad";
import { Player } from "./player";
import { RunPanel } from "./run";

/** Each shows only while it has something to say. */
function Meters({ health, breath, load, load_id }: Vitals): JSX.Element {
  const carried = materialWithId(load_id);
  const meters: [label: string, percent: number, colour: number, shown: boolean][] = [
    ["Health", health, 0xff6b6b, health < 100],
    ["Air", breath, 0xbfe8ff, breath < 100],
    [labelOf(carried?.name ?? ""), load, carried?.last_colour ?? 0, load > 0],
  ];
  return (
    <div class="meters">
      {meters.map(
        ([label, percent, colour, shown]) =>
          shown && (
            <label key={label}>
              {label}{" "}
              <progress max={100} value={percent} style={{ accentColor: cssColour(colour) }} />
            </label>
          ),
      )}
    </div>
  );
}

export function PlayLayer({ game }: { game: Game }): JSX.Element | null {
  const [player] = useState(() => new Player(game));
  const info = player.info.value;
  const vitals = player.vitals.value;
  const run = info?.run[0];
  const isMaking = ui.makingCourse.value && room.permissions.value.role === "owner";
  return ui.inPast.value ? null : (
    <>
      {vitals && <Meters {...vitals} />}
      {hero.playing.value && <Pad controls={player.controls} info={info} />}
      {info && run && <RunPanel player={player} info={info} run={run} />}
      {info && !run && isMaking && <CourseMaker info={info} world={game.core.world} />}
    </>
  );
}
