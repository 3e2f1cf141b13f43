// The whole world in a corner, while the view is zoomed in. Pressing it goes there.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Pixels, Plane } from "../core/pixels";
import { IconButton } from "../kit/icon-button";
import { Maximize } from "../kit/icons";
import type { Camera } from "./camera";
import type { Screen } from "./screen";

const mapWidth = 160;
const refreshMs = 300;

function drawMap({ bytes, width, height }: Plane, canvas: HTMLCanvasElement): void {
  const step = Math.max(width, height) / mapWidth;
  const map = new ImageData(Math.floor(width / step) || 1, Math.floor(height / step) || 1);
  const small = new Int32Array(map.data.buffer);
  const pixels = new Int32Array(bytes.buffer, bytes.byteOffset, width * height);
  for (let i = 0; i < small.length; i++) {
    const y = Math.floor(Math.floor(i / map.width) * step);
    small[i] = pixels[y * width + Math.floor((i % map.width) * step)] ?? 0;
  }
  Object.assign(canvas, { width: map.width, height: map.height });
  canvas.getContext("2d")?.putImageData(map, 0, 0);
}

interface Props {
  pixels: Pixels;
  camera: Camera;
  screen: Screen;
}

export function Minimap({ pixels, camera, screen }: Props): JSX.Element | null {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ centre, extent }, setViewport] = useState(camera.viewport());
  const shown = camera.zoomedIn && screen.framesDrawn > 0;
  useEffect(() => {
    setViewport(camera.viewport());
    return camera.onMove(() => setViewport(camera.viewport()));
  }, [camera]);
  useEffect(() => {
    if (!shown) return;
    let drawnAt = 0;
    const refresh = (): void => {
      if (canvas.current && drawnAt !== screen.framesDrawn)
        drawMap(pixels.colours(), canvas.current);
      drawnAt = screen.framesDrawn;
    };
    refresh();
    const timer = setInterval(refresh, refreshMs);
    return () => clearInterval(timer);
  }, [pixels, screen, shown]);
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
    left: `${(100 * (centre.x - extent.width / 2)) / width}%`,
    top: `${(100 * (centre.y - extent.height / 2)) / height}%`,
    width: `${(100 * extent.width) / width}%`,
    height: `${(100 * extent.height) / height}%`,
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
