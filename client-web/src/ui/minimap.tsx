// The whole world in a corner, while the view is zoomed in. Pressing it goes there.

import { Maximize } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../game";
import { IconButton } from "./icon-button";

const mapWidth = 160;
const refreshMs = 300;

function drawMap({ core, camera }: Game, canvas: HTMLCanvasElement): void {
  const { width, height } = camera.world;
  const step = Math.max(width, height) / mapWidth;
  const map = new ImageData(Math.floor(width / step) || 1, Math.floor(height / step) || 1);
  const small = new Int32Array(map.data.buffer);
  const pixels = core.wasm.pixels();
  for (let i = 0; i < small.length; i++) {
    const y = Math.floor(Math.floor(i / map.width) * step);
    small[i] = core.word(pixels, y * width + Math.floor((i % map.width) * step));
  }
  Object.assign(canvas, { width: map.width, height: map.height });
  canvas.getContext("2d")?.putImageData(map, 0, 0);
}

export function Minimap({ game }: { game: Game }): JSX.Element | null {
  const { camera, screen } = game;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [gaze, setGaze] = useState(camera.gaze());
  const shown = camera.zoomedIn && screen.framesDrawn > 0;
  useEffect(() => {
    setGaze(camera.gaze());
    return camera.onMove(() => setGaze(camera.gaze()));
  }, [camera]);
  useEffect(() => {
    if (!shown) return;
    let drawnAt = 0;
    const refresh = (): void => {
      if (canvas.current && drawnAt !== screen.framesDrawn) drawMap(game, canvas.current);
      drawnAt = screen.framesDrawn;
    };
    refresh();
    const timer = setInterval(refresh, refreshMs);
    return () => clearInterval(timer);
  }, [game, screen, shown]);
  if (!shown) return null;

  const { width, height } = camera.world;
  const go = (event: JSX.TargetedPointerEvent<HTMLButtonElement>): void => {
    if (event.buttons === 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { clientWidth, clientHeight } = event.currentTarget;
    camera.goTo({
      x: (event.offsetX * width) / clientWidth,
      y: (event.offsetY * height) / clientHeight,
    });
  };
  const view = {
    left: `${(100 * (gaze.x - gaze.width / 2)) / width}%`,
    top: `${(100 * (gaze.y - gaze.height / 2)) / height}%`,
    width: `${(100 * gaze.width) / width}%`,
    height: `${(100 * gaze.height) / height}%`,
  };
  return (
    <div class="minimap">
      <IconButton
        icon={Maximize}
        label="The whole world"
        shortcut="0"
        onClick={() => camera.zoom(0)}
      />
      <button type="button" class="map" aria-label="Minimap" onPointerDown={go} onPointerMove={go}>
        <canvas ref={canvas} />
        <i style={view} />
      </button>
    </div>
  );
}
