// The palette, the eraser and the brush's size.

import { Eraser } from "lucide-preact";
import type { JSX } from "preact";
import { setRadius } from "../actions";
import { eraserId, type Material } from "../core/materials";
import type { Game } from "../game";
import { brush } from "../state";
import { IconButton } from "./icon-button";

function choose(id: number): void {
  brush.material.value = id;
}

function Swatch({ material }: { material: Material }): JSX.Element {
  const [dark, light] = material.colours;
  return (
    <button
      type="button"
      class="swatch"
      aria-pressed={brush.material.value === material.id}
      title={material.description}
      style={{ "--dark": dark, "--light": light }}
      onClick={() => choose(material.id)}
    >
      {material.name.replaceAll("-", " ")}
    </button>
  );
}

function BrushSize({ game }: { game: Game }): JSX.Element {
  const radius = brush.radius.value;
  return (
    <label class="size" title="Brush size ([ and ], or the wheel)">
      <input
        type="range"
        aria-label="Brush size"
        min={0}
        max={game.core.wasm.max_radius()}
        value={radius}
        onInput={(event) => setRadius(game, event.currentTarget.valueAsNumber)}
      />
      <output>{radius}</output>
    </label>
  );
}

export function Dock({ game }: { game: Game }): JSX.Element {
  const palette = game.materials.filter((m) => m.inPalette && m.id !== eraserId);
  const chosen = game.materials.find((m) => m.id === brush.material.value);
  return (
    <footer>
      <div class="tools">
        <IconButton
          icon={Eraser}
          label="Eraser"
          shortcut="E, or the right button"
          pressed={chosen?.id === eraserId}
          onClick={() => choose(eraserId)}
        />
        <BrushSize game={game} />
      </div>
      <div class="swatches">
        {palette.map((material) => (
          <Swatch key={material.id} material={material} />
        ))}
      </div>
      <p class="about">{chosen?.description}</p>
    </footer>
  );
}
