// What an empty room offers: a few starters, each one press away, until the first stroke.

import type { ServerInfo } from "generated/answers";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { site } from "../base/site";
import { labelOf } from "../base/text";
import { expectFirstScene } from "../history/announcements";
import { useApi } from "../kit/sheet";
import { api, attempt, thisRoom } from "../net/api";
import { brush, room, ui } from "../state/state";
import type { Camera } from "../view/camera";

const maxOffered = 4;
/** A press that lasts longer or goes further than this is a stroke, which the world gets instead. */
const tap = { ms: 450, pixels: 10 };

interface Props {
  camera: Camera;
  /** The element that holds the world. */
  frame: HTMLElement;
}

/** Returns a handler of presses that hands each one that is no tap on to `frame`. */
function useStrokesThrough(frame: HTMLElement): (press: PointerEvent) => void {
  const watching = useRef<AbortController>();
  useEffect(() => () => watching.current?.abort(), []);
  return (press) => {
    watching.current?.abort();
    const watch = new AbortController();
    watching.current = watch;
    const handOn = (): void => {
      if (watch.signal.aborted) return;
      watch.abort();
      frame.dispatchEvent(new PointerEvent("pointerdown", press));
    };
    const options = { signal: watch.signal, capture: true };
    const follow = (move: PointerEvent): void => {
      const far = Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY);
      if (move.pointerId !== press.pointerId || far < tap.pixels) return;
      handOn();
      frame.dispatchEvent(new PointerEvent("pointermove", move));
    };
    addEventListener("pointermove", follow, options);
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => watch.abort(), options);
    setTimeout(handOn, tap.ms);
  };
}

function Offer({ camera, frame }: Props): JSX.Element | null {
  const starters = useApi<ServerInfo>("server").value?.starters.slice(0, maxOffered);
  const [loading, setLoading] = useState(false);
  const passOn = useStrokesThrough(frame);
  const load = async (starter: string): Promise<void> => {
    setLoading(true);
    camera.awaitAction(true);
    expectFirstScene();
    await attempt(() => api(`${thisRoom}/starter`, "POST", { starter }));
    setLoading(false);
  };
  return starters ? (
    <section class="starters" aria-label="Starters">
      <p>Draw, or start from a scene</p>
      {starters.map(({ name, description }) => (
        <button
          key={name}
          type="button"
          class="card"
          aria-label={`Start from the ${name}`}
          title={description}
          disabled={loading}
          onPointerDown={passOn}
          onContextMenu={(event) => event.preventDefault()}
          onClick={() => load(name)}
        >
          <img src={site.url(`api/starters/${name}/icon.png`)} alt="" draggable={false} />
          <span>{labelOf(name)}</span>
        </button>
      ))}
    </section>
  ) : null;
}

export function Starters(props: Props): JSX.Element | null {
  const wanted =
    room.empty.value &&
    !ui.hasDrawnHere.value &&
    !room.played.value &&
    brush.tool.value === "brush";
  const allowed = room.status.value === "connected" && room.permissions.value.controls !== "no";
  return wanted && allowed ? <Offer {...props} /> : null;
}
